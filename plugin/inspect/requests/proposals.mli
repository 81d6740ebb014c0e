(** The requests whose replies only propose something. Each runs in a worker of its own. *)

(** Annotations, which a verification then has to prove. *)
val infer : Wire.t -> Wire.t

(** Saves the annotated program for E-ACSL. The reply adds to that of [load]. *)
val snapshot : load:(Wire.t -> Wire.t) -> Wire.t -> Wire.t
