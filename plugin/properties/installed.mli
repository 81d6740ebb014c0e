(** Properties whose keyword belongs to an installed MetAcsl or RPP. That
    plug-in expands them in a project of its own, where WP proves the result. *)

open Cil_types

type t

(** The uses of those keywords, in source order. *)
val declared : unit -> t list

val name : t -> string
val is_relational : t -> bool
val loc : t -> location

(** In a worker. *)
val prove : Plan.goals -> Solver.settings -> Scope.t -> frameless:Cil_types.kernel_function list -> t -> Outcome.t
