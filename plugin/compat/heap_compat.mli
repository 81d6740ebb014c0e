(** What the model of the heap needs, and that differs between Frama-C releases. *)

open Cil_types

val array_of : typ -> exp -> typ
