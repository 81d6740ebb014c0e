(** The fingerprints against which stored conclusions are held, as JSON. *)

val reply : Standing.t -> Wire.t
