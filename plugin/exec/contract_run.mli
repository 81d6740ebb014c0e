(** Runs a function with no body by its contract: what it may assign becomes inputs, which must meet what it ensures. *)

(** From the state at its start, with the parameters set. *)
val call : Term_run.env -> site:Cil_types.location -> Datum.t option
