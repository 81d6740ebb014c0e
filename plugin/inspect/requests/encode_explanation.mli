(** The parts of a verification that are only shown: why a proof failed, how far it has come, and what hints rest on. *)

(** With its name. *)
val part : Explanation.t -> string * Wire.t

val witness : Failing_input.t -> Wire.t
val counterexamples : Counterexample.t -> Wire.t
val progress : Wp_stage.progress -> Wire.t
val loop : Cil_types.stmt -> Wire.t

(** Those with a body and no [assigns]. *)
val frameless : Cil_types.kernel_function list -> Wire.t

val use : Unchecked_uses.t -> Wire.t
