(** The server's requests, as the plug-in's types. *)

val plan : Plan.t Wire.decoder
val cache : Proof_cache.t Wire.decoder
val load : Load.request Wire.decoder

(** The journal that travels with a request. A few requests have none. *)
val annotations : Entry.t list Wire.decoder
