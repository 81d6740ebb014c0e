(** A goal as its hypotheses and its conclusion, short enough to read. *)

(** [{sequent, hypotheses_omitted}]. To fit in about [bytes], the hypotheses
    that have least to do with the conclusion are left out. *)
val describe : bytes:int -> Wp.Wpo.t -> (string * Wire.t) list
