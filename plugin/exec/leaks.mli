(** Allocated blocks that no pointer leads to. *)

(** Where the program ends. A stray pointer is reported then too, as it led to no fault. *)
val report : Run_state.t -> unit
