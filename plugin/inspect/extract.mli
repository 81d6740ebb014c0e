(** What a sandbox for a function holds. *)

val of_function : Cil_types.kernel_function -> Wire.t
