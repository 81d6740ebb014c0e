(** One symbolic turn of a loop, and what it does to the numbers that the loop changes. *)

type t = {
  version : Sym.version;  (** of the values at the loop's head *)
  entry : Route.route;
  head : Route.route;
  backs : Route.route list;  (** the routes that come back to the head *)
  cursors : Sym.t list;  (** the numbers that the loop changes, at its head *)
  stores : Route.region list;  (** the array cells that a turn writes *)
  regions : Route.region list;  (** all that the loop writes, where known *)
  hints : Sym.t list;
  goals : Sym.t list;  (** what the function asserts, and what the turn needs and cannot show, as if at the head *)
}

val each : 'a list -> ('a -> 'b list) -> 'b list

(** Without its wrap-arounds. *)
val unwrap : Sym.t -> Sym.t

val initial : t -> Sym.t -> Sym.t
val next : t -> Route.route -> Sym.t -> Sym.t
val is_fixed : t -> Sym.t -> bool

(** It speaks of no moment after the head. *)
val is_of_head : t -> Sym.t -> bool

val delta : t -> Route.route -> Sym.t -> Sym.t
val changes : t -> Route.route -> Sym.t -> bool

(** The delta, if it is the same on every route. *)
val steady_delta : t -> Sym.t -> Sym.t option

val guards : t -> Route.route -> Sym.t list
val all_guards : t -> Sym.t list
val common_guards : t -> Sym.t list
val is_cell_at : Sym.t -> Sym.t -> bool
val reads_array : t -> Sym.t -> bool

(** The cursors that move by the same number on each turn. *)
val strides : t -> (Sym.t * Z.t) list

(** Those that move by 1 or -1. *)
val counters : t -> (Sym.t * Z.t) list

(** The guesses that could be invariants, each once. *)
val usable : t -> Sym.t list -> Sym.t list

(** The hint with each cursor in the place of the result, or as it is if it names none. *)
val with_each_result : t -> Sym.t -> Sym.t list
