(** Eva on a scope, from the entry points that [Eva_schedule] chooses. Only the program's own starts from the initial
    values of the globals. *)

type report = { entry : string; library : bool; result : (Eva_run.t, string) result }

(** Queues the runs in the pool. *)
val start : Run.t -> Plan.eva -> on_report:(report -> unit) -> unit

(** After the proofs have ended: an alarm that had no guard gets one, so that WP may discharge it. *)
val start_twins : Wp_stage.t -> Eva_run.property list -> on_report:(Wp_stage.report -> unit) -> unit
