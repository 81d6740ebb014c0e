(** The proofs of functions and lemmas that earlier runs kept. *)

val find : Proof_cache.t -> key:string list -> places:Cil_types.location list -> Proof_result.t option

(** Only if every goal is valid and every probe ran to its end. *)
val keep : Proof_cache.t -> key:string list -> places:Cil_types.location list -> Proof_result.t -> unit
