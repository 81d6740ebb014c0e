(** Saves the loaded project to a file that [frama-c -load] reads. *)
val save : string -> unit
