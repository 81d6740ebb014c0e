(** Guesses at a loop's invariants and variant, from one symbolic turn of it. *)

open Sym

(** Bounds and equations of the cursors. The better ones first. *)
val on_ranges : Turn.t -> t list

(** How far the cursors that move unevenly can have gone. *)
val on_growth : Turn.t -> t list

(** What the loop has stored or seen, and the callers' goals so far. *)
val on_cells : Turn.t -> t list

(** The cursors' values after each number of turns, where there are few turns. *)
val tables : Turn.t -> t list

(** The most turns that a table lists. *)
val longest_table : int

val variants : Turn.t -> t list

(** Twice the sum of [step] while [counter] goes from [start] to its value by
    [stride], 1 or -1; [None] unless [step] is linear in [counter]. *)
val twice_the_sum : counter:t -> start:t -> stride:Z.t -> t -> t option
