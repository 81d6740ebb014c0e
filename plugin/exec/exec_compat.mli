(** What the executor needs that differs between Frama-C releases. *)

open Cil_types

(** [Units] are the characters of a string. *)
type initialiser = Values of init | Units of Z.t list

val initialiser : initinfo -> initialiser option

(** A string literal that is an expression: the type of its characters, and their values. *)
val literal : exp -> (typ * Z.t list) option

val wide_character : unit -> typ
