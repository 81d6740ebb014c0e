(** A guard quotes the code in ACSL, where floating constants and comparisons are those of real numbers:
    [0.99999999999999999] is less than 1, and a NaN equals itself. This gives them the meaning that they have in C. *)

val restate : Cil_types.kernel_function -> unit
