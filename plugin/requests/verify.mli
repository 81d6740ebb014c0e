(** The [verify] request: findings, WP and Eva on a scope, side by side. Each
    result leaves as a part as soon as it is known. *)

(** A step that runs in the request's worker before anything is analysed. It
    may add obligations to the AST, and gives members for the [scope] part. *)
val before_analysis : (Wire.t -> (string * Wire.t) list) -> unit

(** Runs those steps, and makes the AST what the analyses see. *)
val prepare : Wire.t -> (string * Wire.t) list

(** A step that adds tasks of its own to the pool that runs WP and Eva. *)
val beside_analysis : (Wire.t -> Worker_pool.t -> unit) -> unit
