(** The level [program]: Eva decides the scope and most claims, and WP gets what is left. *)

open Cil_types

val entry : string option -> kernel_function

(** The cached run, or else that of [search], which says whether its result may be kept. *)
val analyse :
  Run.t -> Plan.eva -> search:(unit -> (Program_run.t, string) result * bool) -> (Program_run.t, string) result

(** A callee that no execution calls is no assumption. *)
val matters : Program_run.t -> Finding.t -> bool

(** What WP is asked of each function. The callees of one that has something left come too, as its proof assumes
    whatever was generated for them. *)
val leftovers : Scope.t -> Program_run.t -> (kernel_function * Proof.leftovers) list
