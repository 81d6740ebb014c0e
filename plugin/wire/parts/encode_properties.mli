(** High-level properties, as the server reads them. *)

val declared : High_level.property -> Wire.t
val outcome : name:string -> (Outcome.report, string) result -> Wire.t
