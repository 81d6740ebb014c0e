(** The rules by which a strategy replaces a goal by others. If all that a rule leaves is valid, so is what it was
    applied to, whatever its arguments are. A proof rests on them only if its outcome names a strategy. *)

open Why3.Term

(** The axioms and earlier lemmas that WP gave the goal. *)
val axioms : Sequent.t -> (Why3.Decl.prsymbol * term) list

(** The constructors of an inductive predicate that is defined alone. *)
val constructors : Sequent.t -> lsymbol -> term list option

type t =
  | Introduce  (** moves the claim's quantifiers, premises and definitions to the hypotheses *)
  | Inline_lets
  | Split  (** a part for each conjunct of the claim *)
  | Cases of term
  | Unfold of (lsymbol -> bool)  (** replaces these symbols by their definitions *)
  | Recall of (Why3.Decl.prsymbol -> bool)  (** makes these axioms hypotheses *)
  | Forget of (Why3.Decl.prsymbol -> bool)
  | Discard of (term -> bool)  (** these hypotheses *)
  | Instantiate of (vsymbol list -> term -> term list list)  (** adds these instances beside each quantifier *)
  | Induct of { variables : vsymbol list; measure : term }
  (** assumes the goal for all values of the variables whose measure is less, and not negative *)
  | Induct_on_proof of term  (** of this hypothesis, an inductive predicate: a part for each constructor *)
  | Assume_arithmetic of Arithmetic.advice

(** Applies each choice to every part that the earlier ones left. Raises [Invalid_argument] if a rule does not fit. *)
val follow : (Sequent.t -> t) list -> Sequent.t -> Sequent.t list

val without_lets : term -> term
