(** What a function initialises through its pointer parameters on every path, as its text shows. *)

open Cil_types

(** The members of a structure, at any depth, that are numbers or pointers; or the lvalue, if it is one. *)
val scalar_parts : lval -> lval list

(** For a call, the parts of the variables whose address it is given that it always writes. *)
val written_by : stmt -> lval list

(** The same of the function's parameters, for its fingerprint. *)
val describe : kernel_function -> string list
