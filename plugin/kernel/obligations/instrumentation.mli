(** Every change made to a function before WP reads it, in order. It runs in that function's worker. *)

type guards =
  | Own of Guards.twin list  (** all of ours, if the plan asks for them, and these alarms of Eva *)
  | Left_by_eva of Guards.twin list  (** Eva stands for ours: only its alarms, and what it does not check *)

val apply : Plan.goals -> guards -> Initialisation.purpose -> Cil_types.kernel_function -> unit
