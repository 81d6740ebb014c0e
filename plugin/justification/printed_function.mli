(** A digest of a function's printed text, with its contract and the definitions that it uses. The justification ids of
    a [goto] cycle and of a recursion hold it, and users have stored those, so it must not change. *)

val digest : Cil_types.kernel_function -> string
