(** The steps that the prover takes in about that much time. Limits in steps
    give the same answers on a loaded machine as on an idle one. *)
val steps_in : seconds:float -> Why3_bridge.prover -> int
