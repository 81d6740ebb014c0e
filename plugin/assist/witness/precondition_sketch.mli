(** A first precondition for a function that has none, from how far its runs reach into well-formed buffers. Nothing
    proves that it is enough. *)

val of_function : Cil_types.kernel_function -> string option
(** As ACSL, without the keyword, and with [?] for a length that no parameter gives. [None] if its runs access no
    parameter's target. *)
