(** What the provers may be asked, and what came of the attempts at one goal. *)

type settings = {
  provers : Why3_bridge.prover list;
  asked : Plan.provers;
  slots : int;  (** provers that may run at once *)
  cache : Proof_cache.t;
}

type schedule = {
  attempts : settings;
  postpones : bool;  (** strategies and long attempts are postponed *)
  recorded : Wp.Wpo.t -> string option;  (** the strategy that proved the goal before *)
  progress : proved:int -> total:int -> unit;
}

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

(** For a goal that no prover has to see. *)
val granted : by:string -> outcome
