(** What the commonest functions of libc do in an interpreted run. Allocation never fails. *)

(** Raises [Datum.Unsupported] for any other function. *)
val call : C_run.t -> string -> Datum.t list -> Datum.t option
