(** The passes of a verification, in order. Nothing else changes the program or starts an analysis, but for the passes
    on one function, which [Instrumentation] lists. All of it runs in a request's worker. *)

type scope = {
  functions : Scope.description list;
  lemmas : string list;
  findings : (Finding.t * string option) list;  (** each with [Basis.of_finding] *)
  uses : Unchecked_uses.t list;
  features : Features.t list;
  declarations : string;  (** [Basis.of_declarations] *)
  properties : High_level.property list;
  messages : Diagnostics.message list;
}

type part =
  | Scope of scope  (** always the first *)
  | Proof of Wp_stage.report * (Clause.fact * string) list
  | Share of string list  (** what this shard proves *)
  | Progress of Wp_stage.progress
  | Twins of Wp_stage.report
  | Slices of Slices.t list
  | Reopened of Wp_stage.report  (** the goals that hold only if an open one does *)
  | Failing_calls of Failing_calls.t list
  | Runs of (Run_result.t, string) result
  | Eva of Eva_stage.report
  | Program of Program_run.t
  | Property of string * (Outcome.report, string) result
  | Explanation of Explanation.t
  | Counterexamples of Counterexample.t

(** Makes the AST what the analyses see. *)
val prepare : Plan.t -> High_level.property list

(** Prepares, describes the scope, then runs WP and Eva side by side. Each result is reported as soon as it is known. *)
val verify : Plan.t -> Entry.t list -> workers:int -> Proof_cache.t -> report:(part -> unit) -> unit
