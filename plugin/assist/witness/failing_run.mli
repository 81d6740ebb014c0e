(** A run that was replayed and failed, as plain data in the user's words. *)

open Cil_types

type t = {
  entry : string;  (** where the run starts *)
  owner : string;
  place : Place.t option;
  stmt_id : int option;
  alarm : Alarm_kind.t option;
  clause : Clause.fact option;
  text : string;  (** the clause or the statement *)
  message : string;
  witness : Failing_input.t;
  is_allowed : bool;  (** other files may give its inputs, so it shows a bug; any other can only contradict a pass *)
  is_relation : bool;  (** [entry] and [owner] name a relation, and no function *)
}

(** The run's first breach. Only that one is certain: what follows it may rest on it. *)
val first_breach : Run_state.t -> Run_state.breach option

(** The same for two runs that fail alike. *)
val identity : Run_state.breach -> int * string

(** Shrinks the inputs of a failing run, and replays it. *)
val confirm : Trial_runs.t -> Interpreter.watch -> kernel_function -> Run_state.t -> t option
