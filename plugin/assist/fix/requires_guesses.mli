(** The weakest simple preconditions under which interpreted runs break no open goal. *)

(** Texts of [requires] clauses. None of them leaves a statement that runs reached before unreached. *)
val find : Trial_runs.t -> Cil_types.kernel_function -> Proof_result.goal list -> string list
