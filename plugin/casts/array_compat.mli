(** The type of an array, which each generation of Frama-C makes in its own way. *)

open Cil_types

val array_of : typ -> exp -> typ
