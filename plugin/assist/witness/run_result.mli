(** What a search by runs found. *)

(** A function's precondition, or that and the [assumes] of one of its behaviors. *)
type precondition = { owner : string; behavior : string option; is_met : bool  (** by the input of some run *) }

type t = {
  failures : Failing_run.t list;
  runs : (string * int) list;  (** how many met the precondition of each function *)
  preconditions : precondition list;
  exhausted : Exhaustive_run.proof option;
  explored : string option;  (** how far a search that was cut went *)
  may_allocate : bool;  (** the program names a function with no body that may allocate; [Run_stage] sets it *)
  error : string option;  (** why another search, beside the one that gave this, did not end *)
}

val nothing : t

(** Those of the function, after these runs of it. One that nobody wrote is left out until it is met. *)
val preconditions : Cil_types.kernel_function -> Trial_runs.t list -> precondition list
