type settings = { provers : Why3_bridge.prover list; asked : Plan.provers; slots : int; cache : Proof_cache.t }

type schedule = {
  attempts : settings;
  postpones : bool;
  recorded : Wp.Wpo.t -> string option;
  progress : proved:int -> total:int -> unit;
}

type status = Valid | Unknown | Timeout | Failed

type outcome = {
  status : status;
  answers : (string * Prover_run.answer) list;
  from_cache : bool;
  effort : float;
  disputed : bool;
  cut_short : bool;
  postponed : bool;
  strategy : string option;
}

let granted ~by : outcome =
  let answers = [ (by, Prover_run.Valid) ] and postponed = false and strategy = None in
  { status = Valid; answers; from_cache = false; effort = 0.; disputed = false; cut_short = false; postponed; strategy }
