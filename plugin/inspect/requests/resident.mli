(** A fork that has applied some annotations, and stays to answer requests about them. *)

type t

(** [answer] sends the outcome of the request with that id: JSON text, or an error. *)
val create : answer:(string -> (string, string) result -> unit) -> t

(** Has the fork for [key] answer the request, after replacing one for another
    key. A new fork first applies the request's annotations and runs [setup]. *)
val ask : t -> id:string -> key:Wire.t -> setup:(Wire.t -> unit) -> name:string -> Wire.t -> unit

val is_idle : t -> bool
val worker : t -> unit Worker.t option

(** Passes on what the fork has sent. *)
val relay : t -> unit

(** Ends the fork if it works on this request. *)
val cancel : t -> id:string -> unit

val stop : t -> unit
