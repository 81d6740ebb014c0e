(** Has WP name a goal's inputs, so that a prover's model can be read as a counterexample. *)

(** The tasks of the goals generated from now on have a constant for each input, with a [model_trace] attribute. *)
val enable : unit -> unit
