(** Inputs that meet a function's precondition and on which its code breaks an open goal. *)

open Cil_types

type t = {
  inputs : (string * string) list;
  values : (string * string) list;  (** of the clause's terms, where it fails *)
  trace : Run_trace.step list;
  remark : string option;  (** what makes the failure hard to see *)
  also_breaks : string list;  (** the other open goals that the same run breaks *)
  replay : Replay_source.t option;
}

(** Adds to the function the guards that its runs check. It changes the AST, so it happens in a worker. *)
val prepare : Plan.goals -> kernel_function -> unit

(** The open goals that a breach shows false. *)
val goals_of : Proof_result.goal list -> Run_state.breach -> string list

(** By the id of the goal. The [models] are a prover's, and are tried first; the [solver] is asked last. *)
val search :
  ?solver:Why3_bridge.prover ->
  Trial_runs.t ->
  Interpreter.watch ->
  kernel_function ->
  Proof_result.goal list ->
  models:(string * string) list list ->
  fuel:int ->
  (string * t) list
