(** Spares probes of the code: a statement that a prover has shown a way to needs none for those that every way to it
    passes. *)

(** The outcome of each probe, in their order. [solve] tries those that it is given. *)
val probe :
  solve:(Goals.t list -> (Goals.t * Attempts.outcome) list) -> Goals.t list -> (Goals.t * Attempts.outcome) list

(** A probe of what is assumed is not one: it is always tried, with every fact that it may contradict. *)
val is_probe_of_code : Goals.t -> bool
