(** The order in which WP's jobs run, and which of them share a worker. A job that is never run has no result, which
    the judge reports. *)

open Cil_types

(** In a worker: the ids of those of a function's open goals that it shows to be false. *)
type refuter = kernel_function -> Proof_result.goal list -> string list

(** Queues all the jobs in the pool. A postponed proof is reported again when it has ended. [on_progress] runs in the
    workers. *)
val start :
  Wp_stage.t -> refute:refuter option Lazy.t -> on_progress:(Wp_stage.progress -> unit) ->
  on_report:(Wp_stage.report -> unit) -> unit

(** Queues one more. *)
val add : Wp_stage.t -> Wp_stage.job -> on_report:(Wp_stage.report -> unit) -> unit
