(** Allocated blocks that no pointer leads to. *)

val alarm : string

(** Where the program ends. *)
val report : Run_state.t -> unit
