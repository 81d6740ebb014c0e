(** The program's functions, variables or declarations. *)

type kind = Functions | Variables | Declarations

val list : kind -> include_libc:bool -> Wire.t
val of_function : Cil_types.kernel_function -> Wire.t
val of_variable : Cil_types.varinfo -> Wire.t
