(** Which of [Arithmetic]'s facts a goal gets, and which of WP's axioms it loses for them. *)

open Why3.Term

val is_operation : term -> bool
val is_bit_operation : term -> bool

(** The linear facts do not fix its value. *)
val is_beyond_linear_facts : term -> bool

val assume : bit_by_bit:bool -> Sequent.t -> Rules.t
val without_bit_axioms : Sequent.t -> Rules.t

type choice = { idle_axioms : Sequent.t -> Why3.Decl.prsymbol -> bool; advice : Sequent.t -> Arithmetic.advice }

(** [None] if the goal needs no facts. [has_own_rules] says that the prover gets [Native_rules]. *)
val for_lean_form : has_own_rules:bool -> Sequent.t -> choice option
