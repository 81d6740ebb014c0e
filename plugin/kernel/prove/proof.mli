(** Proves one function or lemma, in a worker, and reports each goal. *)

open Cil_types

(** [hopeless] lists kinds of goal that a finding already explains; they get little effort. [earlier] are the goals
    of a run that postponed some; only those are tried again. [shared] is as for [Init_proofs]. *)
val of_function :
  Plan.goals ->
  Solver.settings ->
  shared:Proof_cache.t ->
  hopeless:Clause_kind.t list ->
  earlier:Proof_result.goal list ->
  kernel_function ->
  Proof_result.t

(** Only the guards that stand for these Eva alarms. *)
val of_twins : Plan.goals -> Solver.settings -> kernel_function -> Guards.twin list -> Proof_result.t

val of_lemma : Plan.goals -> Solver.settings -> Property.t -> Proof_result.t

(** What Eva left open in a function, over all executions from an entry point. Claims are named by their markers. *)
type leftovers = {
  twins : Guards.twin list;
  claims : string list;
  settled : string list;  (** Eva showed these *)
  must_return : bool;
}

(** Those, and whatever else their proofs assume. *)
val of_leftovers :
  Plan.goals -> Solver.settings -> earlier:Proof_result.goal list -> kernel_function -> leftovers -> Proof_result.t

(** {2 Some goals of an earlier proof again, with fewer hypotheses} *)

val of_function_again :
  Plan.goals ->
  shared:Proof_cache.t ->
  Instrumentation.guards ->
  kernel_function ->
  Demotion.t ->
  Proof_result.goal list ->
  Solver.settings ->
  Proof_result.t

val of_lemma_again :
  Plan.goals -> Property.t -> Demotion.t -> Proof_result.goal list -> Solver.settings -> Proof_result.t
