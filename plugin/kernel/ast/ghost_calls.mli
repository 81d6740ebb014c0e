(** Where a proof relies on termination. Ghost code that never ends, or exits, makes the code after it look dead. *)

(** The functions that are ghost, that ghost code may call, or whose own ghost code may not come back. *)
val must_return : unit -> Kernel_function.Set.t
