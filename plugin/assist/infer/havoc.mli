(** What a loop or a call does to memory: it makes some regions unknown, and
    what is known of it may then give them values again. *)

open Sym

(** The regions' families hold the unknown values of that version. *)
val forget : version -> Route.region list -> Route.route -> Route.route

(** That the cells outside the regions are as they were [before]. *)
val frame : version -> before:Route.route -> Route.region list -> t list

val is_frame : t -> bool

(** Puts a value in the place of an unknown one, except in the guards. *)
val substitute : t -> by:t -> Route.route -> Route.route

(** Gives the regions the values that the route's facts define. *)
val settle : version -> before:Route.route -> Route.region list -> Route.route -> Route.route
