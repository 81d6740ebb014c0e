(** Results on disk, each under the digest of all that it depends on. A cache
    that cannot be read or written only costs time. *)

type t

(** From a request's [{dir, read, write, offline, environment}]. *)
val of_json : Wire.t -> t

(** No prover may run. *)
val is_offline : t -> bool

val find : t -> key:string list -> Wire.t option
val store : t -> key:string list -> Wire.t -> unit

(** Like [find], for a result that names places. [places] lists those of the
    code behind the key: the result is moved to where that code now stands. *)
val find_placed : t -> key:string list -> places:Cil_types.location list -> Wire.t option

val store_placed : t -> key:string list -> places:Cil_types.location list -> Wire.t -> unit
