(** Injected annotations and what became of them, as JSON. *)

val entries : Entry.t list Wire.decoder

(** The request [fit]: tries each entry on the loaded program. *)
val fit : Wire.t -> Wire.t
