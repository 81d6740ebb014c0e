(** C11 7.21.6.1p9: each argument of the [printf] family has the size and the kind that its conversion asks for. *)

open Cil_types

(** How an argument of this call breaks that, if one does. *)
val mismatch : site:location -> kernel_function -> exp list -> string option
