(** Inputs that refute a goal, where this Frama-C and a prover can give them. *)

(** Goal ids, each with inputs and their values. *)
type t = (string * (string * string) list) list

(** Queues a search for the first few open goals of the function's proof. *)
val search :
  Worker_pool.t ->
  Plan.goals ->
  Solver.settings ->
  Cil_types.kernel_function ->
  Proof_result.t ->
  on_found:(t -> unit) ->
  unit
