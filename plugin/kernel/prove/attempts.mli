(** Hands tasks to each prover in turn, in stages of rising effort. *)

type settings = {
  provers : Why3_bridge.prover list;
  asked : Plan.provers;
  slots : int;  (** provers that may run at once *)
  cache : Proof_cache.t;
}

(** The effort of the first stage, in seconds: enough for most goals, and what goals that are expected to fail get. *)
val quick : float

type status = Valid | Unknown | Timeout | Failed

type outcome = {
  status : status;
  answers : (string * Prover_run.answer) list;  (** each prover's last *)
  from_cache : bool;
  effort : float;  (** of the last stage tried *)
  disputed : bool;  (** one prover proved an input of which another gave a model; the status is then [Unknown] *)
  cut_short : bool;  (** a prover was killed, timed out or failed, so another run may find more *)
  postponed : bool;  (** the long attempts are still to come *)
  strategy : string option;  (** the one whose parts the provers proved *)
}

(** A task, and the attempts that are left for it. *)
type work

val in_stages : settings -> most:float -> Why3_bridge.task Lazy.t -> work

(** One attempt for each form and prover. *)
val once : settings -> Why3_bridge.form list -> seconds:float -> Why3_bridge.task Lazy.t -> work

type pause = After_first_stage | Before_long_attempts | Never

(** [on_rest] hears of each task that pauses or ends. *)
val run : settings -> ?pause:pause -> ?on_rest:(work -> unit) -> work list -> unit

val outcome : work -> outcome

(** The digest of the first prover's input. *)
val identity : settings -> work -> string option

(** For a goal that no prover has to see. *)
val granted : by:string -> outcome
