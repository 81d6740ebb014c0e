(** Follows all the executions of a function at once, and says whether one fails or none was left out. *)

type budget = {
  unwinding : int;
  fuel : int;
  seconds : float;  (** stands for the solver's steps on one question *)
}

(** For a quick look. *)
val glance : budget

type outcome =
  | Complete  (** every execution was followed to its end, and none has a wanted breach *)
  | Fails of Given_inputs.choice Given_inputs.Paths.t  (** to be replayed before it is believed *)
  | Partial of string  (** none of those followed was seen to fail; this is what was left out *)

(** Why a search is partial when the solver gave no answer. *)
val undecided : string

(** [start] makes the state before the call, with symbolic inputs. *)
val follow :
  Why3_bridge.prover ->
  budget ->
  Run_state.settings ->
  Interpreter.watch ->
  preconditions:Cil_types.predicate list ->
  is_wanted:(Run_state.breach -> bool) ->
  start:(Run_state.settings -> fuel:int -> Term_run.env) ->
  outcome
