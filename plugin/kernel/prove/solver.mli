(** Proves goals: WP's simplifier first, then each prover in turn, in stages of
    rising effort. *)

type settings = {
  provers : Why3_bridge.prover list;
  timeout : float;  (** seconds, for the last stage *)
  steps : int option;  (** replaces the last stage's step limit *)
  patient : bool;  (** steps alone limit a run, so that a replay is exact *)
  plain : bool;  (** no lean form *)
  slots : int;  (** provers that may run at once *)
  cache : Proof_cache.t;
}

val settings : Plan.provers -> slots:int -> Proof_cache.t -> settings

(** The effort of the first stage, in seconds: enough for most goals, and what
    goals that are expected to fail get. *)
val quick : float

type status = Valid | Unknown | Timeout | Failed

type outcome = {
  status : status;
  answers : (string * Prover_run.answer) list;  (** each prover's last *)
  from_cache : bool;
  effort : float;  (** of the last stage tried *)
  disputed : bool;  (** one prover proved an input of which another gave a model; the status is then [Unknown] *)
  cut_short : bool;  (** a prover was killed, timed out or failed, so another run may find more *)
}

(** Each goal with the most effort that it may get; outcomes in that order. *)
val solve : settings -> (Wp.Wpo.t * float) list -> outcome list
