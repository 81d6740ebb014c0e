(** The steps that make a prover's input lean, before and after Why3's driver. *)

(** Which of [Arithmetic]'s facts a goal gets, and which of WP's axioms it loses for them. Any choice is sound. *)
type choice = { idle_axioms : Sequent.t -> Why3.Decl.prsymbol -> bool; advice : Sequent.t -> Arithmetic.advice }

(** [None] if the goal needs no facts. [has_own_rules] says that the prover gets [Native_rules]. *)
type chooser = has_own_rules:bool -> Sequent.t -> choice option

val with_arithmetic : chooser -> has_own_rules:bool -> Why3.Task.task -> Why3.Task.task
val of_smt : string -> string
