(** Cached results that name places, which follow their code when it moves. *)

type 'a table

val table : string -> relocate:((Place.t option -> Place.t option) -> 'a -> 'a) -> 'a table

(** [places] lists those of the code behind the key: the result is moved to where that code now stands. *)
val find : Proof_cache.t -> 'a table -> key:string list -> places:Cil_types.location list -> 'a option

val store : Proof_cache.t -> 'a table -> key:string list -> places:Cil_types.location list -> 'a -> unit
