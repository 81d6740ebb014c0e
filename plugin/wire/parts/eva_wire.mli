(** What is asked of Eva and what it finds, as JSON. *)

val tuning : Plan.tuning Wire.decoder
val settings : patient:bool -> Plan.eva Wire.decoder
val report : Eva_stage.report -> Wire.t
val program : Program_run.t -> Wire.t
