(** The only way to a proof, in the style of LCF: a value of [t] comes from Qed, from a prover's "valid", or from a rule
    whose premises all have one. So the code that chooses what to try, and for how long, need not be trusted. *)

type t

(** {2 WP's goals} *)

(** A formula of WP's, with the given goals that follow from it. *)
type goal

val goal : Wp.Wpo.t -> goal
val formula : goal -> Wp.Wpo.t

(** Whether WP's goal follows from what was proved. *)
val proves : t -> Wp.Wpo.t -> bool

(** Whether the proof rests on [Rules]. *)
val by_strategy : t -> bool

(** Whether a prover gave a model of this very goal's hypotheses and of its negation, in the full or the lean form. *)
val has_model : goal -> bool

(** Their [Conjunction]. [None] unless they are goals of one function. *)
val together : goal list -> goal option

(** The [Light_goal], which has fewer hypotheses. *)
val lighter : goal -> goal option

(** The same goal, without what only its display needs. *)
val without_states : goal -> goal

val by_qed : goal -> t option

(** {2 Why3's tasks} *)

(** The task of a goal, or a part of one. It is made when it is first used. *)
type task

val task : goal -> task
val sequent : task -> Sequent.t

(** The parts that the rules leave, and what turns their proofs, in that order, into the task's. *)
val split : (Sequent.t -> Rules.t) list -> task -> task list * (t list -> t option)

(** Moves the claim's quantifiers, premises and definitions to the hypotheses, if the test holds of the claim. *)
val introduced : only_if:(Why3.Term.term -> bool) -> task -> task

(** {2 Provers} *)

(** A task, as it is written for one prover. *)
type input

(** [Left] if Why3's own simplifications close the task. *)
val input : choose:Lean_form.chooser -> Why3_bridge.prover -> Why3_bridge.form -> task -> (t, input) Either.t

val length : input -> int
val digest : input -> string

(** The proof comes with [Valid], from the prover that the input was written for. *)
type reply = Prover_run.answer * t option

(** What this prover answered before on the same text, under the same limits. *)
val cached : Proof_cache.t -> Why3_bridge.prover -> Prover_run.limits -> input -> reply option

type run

val start : Proof_cache.t -> Why3_bridge.prover -> Prover_run.limits -> input -> run
val descriptor : run -> Unix.file_descr

(** As [Prover_run.attend]. A repeatable answer goes to the cache. *)
val attend : run -> ready:bool -> reply option
