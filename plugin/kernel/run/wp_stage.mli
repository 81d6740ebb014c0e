(** WP on a scope: each function and lemma in a worker of its own, unless the cache has its proof. *)

open Cil_types

type subject = Function of kernel_function | Lemma of string
type report = { subject : subject; result : (Proof_result.t, string) result }
type progress = { name : string; proved : int; total : int }
type t

(** Sets WP up and looks in the cache. WP has the kernel invent contracts, so all that describes the program as
    written comes before. The findings are those of each function in scope. *)
val plan : Run.t -> Plan.wp -> findings:(kernel_function * Finding.t list) list -> t

val plan_leftovers : Run.t -> Plan.wp -> (kernel_function * Proof.leftovers) list -> t
val lemmas : t -> string list

(** Whether any prover may have to run. *)
val has_work : t -> bool

val settings : t -> Solver.settings

(** In a worker: the ids of those of a function's open goals that it shows to be false. *)
type refuter = kernel_function -> Proof_result.goal list -> string list

(** Queues the proofs in the pool. A postponed proof is reported again when it has ended. [on_progress] runs in the
    workers. *)
val start : ?refute:refuter option Lazy.t -> t -> on_progress:(progress -> unit) -> on_report:(report -> unit) -> unit

(** After the proofs have ended: an alarm that had no guard gets one, so that WP may discharge it. *)
val start_twins : t -> Eva_run.property list -> on_report:(report -> unit) -> unit

type ended = {
  subject : subject;
  result : Proof_result.t;
  retry : Demotion.t -> Proof_result.goal list -> on_report:(report -> unit) -> unit;  (** queues these goals again *)
}

(** The proofs that have ended so far, those of twins among them. *)
val ended : t -> ended list

val name : subject -> string
