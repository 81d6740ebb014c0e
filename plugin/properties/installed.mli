(** Properties whose keyword belongs to an installed MetAcsl or RPP. That
    plug-in expands them in a project of its own, where WP proves the result. *)

open Cil_types

type t

(** The uses of those keywords, in source order. *)
val declared : unit -> t list

val name : t -> string
val kind : t -> string
val loc : t -> location

(** In a worker. [wp] is the request's settings for WP. *)
val prove : wp:Wire.t -> Solver.settings -> Scope_facts.t -> t -> Outcome.t
