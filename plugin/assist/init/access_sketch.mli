(** A rough symbolic run of a block, which lists its reads and writes in terms of the values at its start. It may be
    wrong: only guesses come of it. *)

open Cil_types

(** A counter runs from [low] up to, but without, [high]. *)
type range = { counter : varinfo; low : term; high : term }

type access = {
  stmt : stmt;
  source : lval;  (** as written *)
  lval : lval;
  is_write : bool;
  tests : predicate list;  (** that lead to it *)
  ranges : range list;  (** of the loops around it *)
}

(** [usable] are the variables that have a value at the start. *)
val of_block : usable:(varinfo -> bool) -> block -> access list

(** The variables to which the statement, at any depth, adds one or takes one, and which. *)
val steps : stmt -> (varinfo * [ `Up | `Down ]) list

(** That the access's cells are initialised. Tests on other variables are left out; [None] if its address needs one. *)
val claim : usable:(varinfo -> bool) -> access -> Init_claim.t option

(** The same claim for each value of the variable in a range. *)
val for_all : range -> Init_claim.t -> Init_claim.t

val rewrite : (term -> term option) -> Init_claim.t -> Init_claim.t
val variables : Walk.piece -> varinfo list
val successor : term -> term
