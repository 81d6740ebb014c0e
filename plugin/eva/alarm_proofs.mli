(** WP's proofs of what Eva could not show, in a worker. *)

open Cil_types

val of_twins : Advice.t -> Plan.goals -> Solver.settings -> kernel_function -> Eva_guards.twin list -> Proof_result.t
(** Only the guards that stand for these Eva alarms. *)

type leftovers = {
  twins : Eva_guards.twin list;
  claims : string list;
  settled : string list;  (** Eva showed these *)
  must_return : bool;
}
(** What Eva left open in a function, over all executions from an entry point. Claims are named by their markers. *)

val of_leftovers :
  Advice.t ->
  Plan.goals ->
  Solver.settings ->
  earlier:Proof_result.goal list ->
  kernel_function ->
  leftovers ->
  Proof_result.t
(** Those, and whatever else their proofs assume. *)
