(** Proves some goals of an earlier proof again, with fewer hypotheses, in a worker. *)

open Cil_types

val of_function :
  Advice.t ->
  Plan.goals ->
  shared:Proof_cache.t ->
  Instrumentation.guards ->
  kernel_function ->
  Demotion.t ->
  Proof_result.goal list ->
  Solver.settings ->
  Proof_result.t

val of_lemma :
  Advice.t -> Plan.goals -> Property.t -> Demotion.t -> Proof_result.goal list -> Solver.settings -> Proof_result.t
