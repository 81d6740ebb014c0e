(** Guesses at a loop's invariants and variant, from one symbolic turn of it. *)

open Sym

type turn = {
  version : version;  (** of the values at the loop's head *)
  entry : Route.route;
  head : Route.route;
  backs : Route.route list;  (** the routes that come back to the head *)
  cursors : t list;  (** the numbers that the loop changes, at its head *)
  stores : Route.region list;  (** the array cells that a turn writes *)
  regions : Route.region list;  (** all that the loop writes, where known *)
  hints : t list;
}

(** The better ones first. *)
val invariants : turn -> t list

(** The cursors' values after each number of turns, where there are few turns. *)
val tables : turn -> t list

(** The most turns that a table lists. *)
val longest_table : int

val variants : turn -> t list

(** Twice the sum of [step] while [counter] goes from [start] to its value by
    [stride], 1 or -1; [None] unless [step] is linear in [counter]. *)
val twice_the_sum : counter:t -> start:t -> stride:Z.t -> t -> t option
