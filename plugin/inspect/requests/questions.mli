(** The requests that only look at the program. The views in [inspect] write their replies. *)

(** One member for each of the request's [wants] that needs no analysis. *)
val context : Wire.t -> Wire.t

val symbols : Wire.t -> Wire.t
val extract : Wire.t -> Wire.t
val sequents : Wire.t -> Wire.t
val reaches : Wire.t -> Wire.t

(** Runs the Eva that [eva] then asks. *)
val run_eva : Wire.t -> unit

val eva : Wire.t -> Wire.t
