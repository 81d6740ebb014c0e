(** Says why proofs failed. No verdict depends on it. *)

type t

val create : Plan.t -> Run.t -> t

(** Notes a function's proof as it ends, and queues the search for counterexamples to its open goals. *)
val note : t -> Wp_stage.t -> Wp_stage.report -> on_found:(Counterexample.t -> unit) -> unit

val note_property : t -> string -> (Outcome.report, string) result -> unit

(** After all the analyses have ended. *)
val start :
  t -> Wp_stage.t option -> High_level.property list -> findings:(Cil_types.kernel_function * Finding.t list) list ->
  on_found:(Explanation.t -> unit) -> unit
