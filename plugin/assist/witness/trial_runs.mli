(** Many interpreted runs of a function, each on inputs that meet its precondition. Inputs that reach a new outcome of
    a comparison are kept and changed further. *)

open Cil_types

type choices = Given_inputs.choice Given_inputs.Paths.t

type options = {
  from_start : bool;  (** every global has its initial value; otherwise only those have that no code changes *)
  is_well_formed : bool;  (** each pointer has an array of its own, as long as the code needs *)
  aliases_globals : bool;  (** a pointer may lead to a global of its type *)
  draws_unwritten : bool;
  reverses_operands : bool;
  termination : bool;
  leaks : bool;
  strict_unsigned : bool;
  fuel_of_a_run : int;
}

type t

val usual : from_start:bool -> options
val create : kernel_function -> options -> t

val options : t -> options

(** The same under a stronger precondition. *)
val requiring : t -> predicate list -> t

(** How many have met the precondition so far. *)
val runs : t -> int

(** The behaviors whose [assumes] one of those met. *)
val cases : t -> string list

(** Those that are integers. *)
val parameters : t -> Given_inputs.slot list

(** One run, in which every other input is plain. [None] unless the precondition is seen to hold. *)
val replay : t -> Interpreter.watch -> choices -> Run_state.t option

(** Runs until the fuel is spent, a run has no input, or [on_run], which hears of each after its end, answers [true]. *)
val explore : t -> Interpreter.watch -> fuel:int -> on_run:(Run_state.t -> bool) -> unit

(** One symbolic run, in which each pointer has an array of its own. *)
val all_at_once :
  t ->
  Interpreter.watch ->
  Why3_bridge.prover ->
  Exhaustion.budget ->
  is_wanted:(Run_state.breach -> bool) ->
  Exhaustion.outcome

(** The run with the plainest inputs found from these of which the test still holds. *)
val shrink : t -> Run_state.t -> test:(choices -> Run_state.t option) -> Run_state.t
