type settings = Attempts.schedule
type scheduler = settings -> (Theorem.goal * float) list -> (Attempts.outcome * Theorem.t option) list

let settings (asked : Plan.provers) ~slots cache : settings =
  let attempts : Attempts.settings = { provers = List.map Why3_bridge.prover asked.names; asked; slots; cache } in
  { attempts; postpones = false; recorded = (fun _ -> None); progress = (fun ~proved:_ ~total:_ -> ()) }

let quietly (settings : settings) = { settings with progress = (fun ~proved:_ ~total:_ -> ()) }

(* A receipt names the rules of strategies only if an outcome names a strategy. *)
let checked (goal, most) ((outcome : Attempts.outcome), proof) : Attempts.outcome =
  let is_declared proof = (not (Theorem.by_strategy proof)) || (outcome.strategy <> None && most = infinity) in
  let is_proof proof = Theorem.proves proof (Theorem.formula goal) && is_declared proof in
  let is_proved = Option.fold ~none:false ~some:is_proof proof in
  let confirmed : Prover_run.answer -> Prover_run.answer = function
    | Model when not (Theorem.has_model goal || is_proved || outcome.disputed) -> Unknown
    | answer -> answer
  in
  if outcome.status = Valid && not is_proved then
    {
      outcome with
      status = Failed;
      answers = [ ("scheduler", Failed "it gave no proof of this goal") ];
      strategy = None;
    }
  else { outcome with answers = List.map (fun (prover, answer) -> (prover, confirmed answer)) outcome.answers }

let solve (scheduler : scheduler) settings vcs =
  let goals = List.map (fun (vc, most) -> (Theorem.goal vc, most)) vcs in
  List.map2 checked goals (scheduler settings goals)

let lightest (settings : settings) vc =
  if settings.attempts.asked.plain then vc else Option.value (Light_goal.of_goal vc) ~default:vc
