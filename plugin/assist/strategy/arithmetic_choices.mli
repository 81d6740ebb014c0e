(** Which of [Arithmetic]'s facts a goal gets, and which of WP's axioms it loses for them. *)

open Why3.Term

val is_operation : term -> bool
val is_bit_operation : term -> bool

(** The linear facts do not fix its value. *)
val is_beyond_linear_facts : term -> bool

val assume : ?wanted:(term -> bool) -> bit_by_bit:bool -> Sequent.t -> Sequent.rule
val without_bit_axioms : Sequent.t -> Sequent.rule

(** Each leaves one part. [has_own_rules] says that the prover gets [Native_rules]. *)
val for_lean_form : has_own_rules:bool -> Sequent.t -> (Sequent.t -> Sequent.rule) list
