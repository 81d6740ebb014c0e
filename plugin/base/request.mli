(** The requests that the plug-in serves. Each module registers its own. *)

type mode =
  | Direct  (** in the loaded process, which it must leave as it is or reload *)
  | Forked  (** in a worker, after the request's annotations are applied *)
  | Query  (** only reads, so the loaded process or a worker that has the same annotations can serve it *)
  | Resident of (Wire.t -> unit)
      (** in a worker that stays. It runs the given set-up once, and serves
          every request whose [annotations] and [setup] members are the same. *)

val register : string -> mode -> (Wire.t -> Wire.t) -> unit
val find : string -> (mode * (Wire.t -> Wire.t)) option

(** Sets how a worker applies the [annotations] of a request. *)
val on_annotations : (Wire.t list -> unit) -> unit

val apply_annotations : Wire.t -> unit

(** Work that is done once in the loaded process, for all later workers. *)
val on_warm_up : (unit -> unit) -> unit

val warm_up : unit -> unit

(** In a [Forked] request, before it emits anything: if the loaded process has
    not warmed up, it does so and runs the request again. *)
val require_warm : unit -> unit

(** How a worker tells its parent to warm up. *)
val cold : string
