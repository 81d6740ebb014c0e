(** An object that one operand writes and another names, with no sequence point between them (C17 6.5p2). Frama-C's
    typed code does not show all of these: it has [a[n] = f(--n)] as it has [n--; a[n] = f(n)]. *)

val forget : unit -> unit
val file : Cabs.file -> unit

(** Each such operation in the function, with its text. *)
val conflicts : Cil_types.kernel_function -> (Cil_types.location * string) list
