(** The level [program]: Eva decides the scope and most claims, and WP gets what is left. *)

open Cil_types

val entry : string option -> kernel_function

(** Runs Eva from the entry point, unless the cache has that run. Gives the scope that it reached, and the entry's name
    with the result. *)
val follow : Run.t -> Plan.eva -> Run.t * (string * (Program_run.t, string) result)

(** A callee that no execution calls is no assumption. *)
val matters : Program_run.t -> Finding.t -> bool

(** What WP is asked of each function. The callees of one that has something left come too, as its proof assumes
    whatever was generated for them. *)
val leftovers : Scope.t -> Program_run.t -> (kernel_function * Alarm_proofs.leftovers) list
