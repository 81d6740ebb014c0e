(** Eva on a scope: from the program's entry point, then in waves from each function that no run has entered and that
    no other such function calls. *)

type report = { entry : string; library : bool; result : (Eva_run.t, string) result }

(** Queues the runs in the pool. *)
val start : Run.t -> Plan.eva -> on_report:(report -> unit) -> unit
