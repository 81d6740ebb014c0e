(** C's variables and types, in symbolic terms. *)

open Cil_types

val variable : varinfo -> Sym.loc

(** The declaration behind a location that [variable] made. *)
val declaration : Sym.var -> varinfo

(** [None] for arrays, structures and [void]. Refuses floating point. *)
val sort : typ -> Sym.sort option

val field : fieldinfo -> Sym.step

(** The step to a cell of an array of this type. *)
val index : typ -> Sym.t -> Sym.step

(** The scalars that make up an object. *)
val leaves : Sym.loc -> typ -> Route.region list

(** The type of the location's cells, where a variable leads to them. *)
val of_loc : Sym.loc -> typ option
