(** Eva on every execution from one entry point, with what it could not follow and what it leaves to WP. *)

type gap = { owner : string; place : Place.t option; why : string; instead : string }

type t = {
  tuning : Plan.tuning;
  eva : Eva_run.t;
  unsettled : Eva_run.property list;
  discharged : (Eva_run.property * string) list;  (** each with Eva, or the rule that discharged it *)
  runs_suffice : bool;  (** a run of every execution would check what is unsettled *)
  called : string list;  (** the functions with no body that some execution calls *)
  gaps : gap list;
  unreached : (string * int) list;  (** statements of the functions that some execution enters *)
}

(** In a worker. *)
val analyse : Plan.tuning -> entry:Cil_types.kernel_function -> t

(** Whether the claim is only that something ends or returns. *)
val is_about_ending : Clause_kind.t -> bool

val relocate : (Place.t option -> Place.t option) -> t -> t
