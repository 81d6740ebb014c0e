(** Every change made to a function before WP reads it, in order. It runs in that function's worker. *)

type guards =
  | Own of Eva_guards.twin list  (** all of ours, if the plan asks for them, and these alarms of Eva *)
  | Left_by_eva of Eva_guards.twin list  (** Eva stands for ours: only its alarms, and what it does not check *)

(** Untrusted choices of true facts to state or to hide, and of probes. *)
type advice = {
  focus : for_callers:bool -> Cil_types.kernel_function -> Init_facts.focus option;
  probes : Cil_types.kernel_function -> Probes.t list;
  cells : Cil_types.kernel_function -> Cil_types.term list;
  globals : Cil_types.kernel_function -> Visible_globals.choice;
}

val apply : advice -> Plan.goals -> guards -> Initialisation.purpose -> Cil_types.kernel_function -> unit
