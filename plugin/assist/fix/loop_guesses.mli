(** Loop clauses that the text suggests and that no interpreted run refutes. They need no particular prover. *)

val find : Trial_runs.t -> Cil_types.kernel_function -> Repair.change list
