(** Proves one function or lemma, in a worker, and reports each goal. *)

open Cil_types

(** [hopeless] lists kinds of goal that a finding already explains; they get little effort. [earlier] are the goals
    of a run that postponed some; only those are tried again. [shared] is as for [Init_proofs]. *)
val of_function :
  Advice.t ->
  Plan.goals ->
  Solver.settings ->
  shared:Proof_cache.t ->
  hopeless:Clause_kind.t list ->
  earlier:Proof_result.goal list ->
  kernel_function ->
  Proof_result.t

val of_lemma : Advice.t -> Plan.goals -> Solver.settings -> Property.t -> Proof_result.t

(** Before the function's goals are generated: has [Init_proofs] try the guesses on initialisation. *)
val find_lemmas : Advice.t -> shared:Proof_cache.t -> Plan.goals -> Solver.settings -> kernel_function -> unit

(** {2 The steps of a proof} *)

(** With the effort for each goal. *)
val solve :
  Advice.t -> ?earlier:Proof_result.goal list -> Solver.settings -> (Goals.t -> float) -> Goals.t list -> Advice.tried

val probe : Advice.t -> Solver.settings -> proved:Advice.tried -> Goals.t list -> Advice.tried
val report : owner:string -> Goals.t * Attempts.outcome -> Proof_result.goal

(** For one of [Goals.without_goal]. *)
val goalless : owner:string -> Clause.t * bool -> Proof_result.goal
