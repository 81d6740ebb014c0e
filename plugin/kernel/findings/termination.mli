(** Where a proof relies on termination. Ghost code that never ends, or exits, makes the code after it look dead. So
    does a [pure] or [const] function, whose call a compiler may drop. *)

(** The functions of those two kinds, those that they or ghost code may call, and those whose own ghost code may not
    come back. *)
val must_return : unit -> Kernel_function.Set.t
