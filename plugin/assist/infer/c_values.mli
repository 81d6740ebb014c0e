(** C's expressions and assignments on a route. Each logs what it accesses, and
    what must hold for it to be defined. *)

open Cil_types

val oblige : Run_log.setting -> Route.route -> Sym.t -> unit
val location : Run_log.setting -> Route.route -> lval -> Sym.loc
val value : Run_log.setting -> Route.route -> exp -> Sym.t
val condition : Run_log.setting -> Route.route -> exp -> Sym.t
val argument : Run_log.setting -> Route.route -> exp -> Run_log.argument

(** Converts a value of one type to another. *)
val convert : Route.route -> from:typ -> typ -> Sym.t -> Sym.t

(** Stores a scalar, or copies a structure. *)
val store : Run_log.setting -> Route.route -> Sym.loc -> typ -> Run_log.argument -> Route.route

val initialise : Run_log.setting -> Route.route -> Sym.loc -> typ -> init -> Route.route
