(** WP's jobs for a scope: one for each function and lemma, with the key of all that its proof depends on. Whoever
    schedules them can get a report only from the job's own proof, or from the cache. *)

open Cil_types

type subject = Function of kernel_function | Lemma of string
type report = { subject : subject; result : (Proof_result.t, string) result }
type progress = { name : string; proved : int; total : int }
type job
type t

val name : subject -> string

(** Sets WP up and looks in the cache. WP has the kernel invent contracts, so all that describes the program as
    written comes before. The findings are those of each function in scope. *)
val plan : Run.t -> Plan.wp -> findings:(kernel_function * Finding.t list) list -> t

val plan_leftovers : Run.t -> Plan.wp -> (kernel_function * Alarm_proofs.leftovers) list -> t
val run : t -> Run.t
val lemmas : t -> string list
val settings : t -> Solver.settings

(** How many jobs may need a prover. *)
val uncached : t -> int

(** If WP could not read the program, there are none, and this reports so for each function. *)
val jobs : t -> on_report:(report -> unit) -> job list

(** For alarms that had no guard, so that WP may discharge them. *)
val twins_job : t -> kernel_function -> Eva_guards.twin list -> job option

(** Proves these goals of the job again, without assuming the open clauses. *)
val again : t -> job -> Demotion.t -> Proof_result.goal list -> job

val subject : job -> subject

(** What one job proved, as plain data that a worker can send back. *)
type attempt

val result : attempt -> Proof_result.t
val cached : job -> attempt option

(** Runs in a worker. It goes on from [earlier], but for the postponed goals with these ids, which stay open. *)
val attempt : job -> ?earlier:attempt * string list -> Solver.settings -> attempt

(** Reports the job, and stores its proof if that is complete. *)
val conclude : t -> job -> (attempt, string) result -> on_report:(report -> unit) -> unit

(** The jobs that have ended so far, in that order. *)
val ended : t -> (job * Proof_result.t) list
