(** The functions of libc that allocate and free. Each allocation may fail. *)

(** [None] for a function that is not one of them. *)
val call : Run_state.t -> site:Cil_types.location -> string -> Datum.scalar list -> Datum.scalar option
