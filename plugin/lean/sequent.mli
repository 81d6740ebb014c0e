(** A goal as hypotheses and a claim. Each function that changes one gives a sequent whose validity implies that of its
    argument. *)

open Why3.Term

(** Free variables stand for any value. *)
type t = { context : Why3.Task.task; hypotheses : term list; claim : term }

val of_task : Why3.Task.task -> t
val to_task : t -> Why3.Task.task

(** Moves the claim's quantifiers, premises and definitions to the hypotheses. *)
val introduce : t -> t

(** Drops these axioms. *)
val forget : (Why3.Decl.prsymbol -> bool) -> t -> t

val assume_arithmetic : Arithmetic.advice -> t -> t

(** {2 For the rules of strategies} *)

(** Adds a hypothesis, which the caller must justify. *)
val assume : term -> t -> t

val implication : term list -> term -> term
val free : term -> vsymbol list

(** Outside all terms. *)
val has_quantifier : term -> bool
