(** The server's requests, as the plug-in's types. *)

val plan : Plan.t Wire.decoder
val tuning : Plan.tuning Wire.decoder
val cache : Proof_cache.t Wire.decoder
val entries : Entry.t list Wire.decoder
val load : Load.request Wire.decoder
val inference : Proposal.question Wire.decoder

(** A clause that an earlier reply described. *)
val clause : Clause.fact Wire.decoder
