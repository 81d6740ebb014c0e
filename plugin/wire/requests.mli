(** Every request that the plug-in serves. *)

type mode =
  | Direct  (** in the loaded process, which it must leave as it is or reload *)
  | Forked  (** in a worker, after the request's annotations are applied *)
  | Unannotated  (** in a worker, which applies them itself *)
  | Query  (** only reads, so the loaded process or a worker that has the same annotations can serve it *)
  | Resident of (Wire.t -> unit)  (** in a worker that stays, and runs this once on the request's [setup] *)

type t = { mode : mode; handler : Wire.t -> Wire.t }

val find : string -> t option
