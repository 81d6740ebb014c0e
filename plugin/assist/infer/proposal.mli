(** Clauses for the functions below some entry points, and what was not found. Nothing here is proved yet. *)

type item =
  | Clause of { kind : Clause_kind.t; acsl : string; loop : int option }
  | Gap of { what : string; reason : string; loop : int option }  (** something that is needed and was not found *)

type question = {
  entries : string list;
  whole_program : bool;  (** every function that nothing calls is an entry point too *)
  entry_frames : bool;  (** an entry point that has no [assigns] gets one *)
  draft_contract : bool;  (** an entry point that has no contract gets one *)
  lib_entry : bool option;
}

val infer : question -> (Cil_types.kernel_function * item) list

(** What a function's proof may lack: more clauses for its loops, even for those that have some, contracts for the
    callees that have none, and the postconditions of the [restated] callees. *)
val lacking :
  Cil_types.kernel_function ->
  restated:Cil_types.kernel_function list ->
  seconds:float ->
  starts_program:bool ->
  (Cil_types.kernel_function * item) list
