(** The memory that a statement writes and reads. A callee with no body stands
    for what its [assigns] clause says. *)

open Cil_types

(** The cell at [address], for each value of the [indices] within [range]. *)
type cell = { what : string; address : term; indices : logic_var list; range : predicate; is_bounded : bool }

type t = Cell of cell | Unknown of { what : string; reason : string }

val writes : stmt -> t list
val reads : stmt -> t list

(** The variable that holds the cell, with the condition under which the
    address stays inside it. *)
val holder : term -> (varinfo * predicate) option

val is_string_literal : term -> bool
