(** The [symbols] request: the program's functions, variables or declarations. *)

val of_function : Cil_types.kernel_function -> Wire.t
val of_variable : Cil_types.varinfo -> Wire.t
