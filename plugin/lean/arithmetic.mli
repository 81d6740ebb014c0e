(** [Integer_facts] about the operations in a goal, for any prover. *)

open Why3.Term

(** Any advice gives true facts. *)
type advice = {
  wanted : term -> bool;  (** the operations to speak of *)
  cuts : int list;
  bounds : term -> Z.t list;
  width : int option;  (** also speak of this many low bits, one by one *)
}

val operation : term -> term Integer_facts.operation option

(** The applications and constants outside every quantifier, inner ones first. *)
val ground_terms : term list -> term list

(** Their new variables stand for quotients and bits, so whatever the other variables are, some values make all true. *)
val facts : Integers.t -> advice -> term list -> term list
