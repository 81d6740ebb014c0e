(** Which of [Arithmetic]'s facts a goal gets, and which of WP's axioms it loses for them. *)

open Why3.Term

val is_operation : term -> bool
val is_bit_operation : term -> bool

(** The linear facts do not fix its value. *)
val is_beyond_linear_facts : term -> bool

val assume : bit_by_bit:bool -> Sequent.t -> Rules.t
val without_bit_axioms : Sequent.t -> Rules.t

val for_lean_form : Lean_form.chooser
