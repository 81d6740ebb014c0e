(** The object with these members added or replaced. *)
val extend : Wire.t -> (string * Wire.t) list -> Wire.t
