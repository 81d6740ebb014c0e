type tried = (Goals.t * Attempts.outcome) list

let of_goal (settings : Attempts.schedule) ~hopeless (goal : Goals.t) =
  if List.mem goal.clause.kind hopeless then Tunables.first_stage_seconds
  else if Goal_wording.model_limit goal.vc <> None then
    Float.max Tunables.first_stage_seconds (settings.attempts.asked.timeout /. 25.)
  else infinity

let of_leftover (goal : Goals.t) = if goal.clause.kind = Guard then 1. else infinity

(* A goal that needs far more than it did before has lost its proof. *)
let again (earlier : Proof_result.goal list) =
  let spent (goal : Proof_result.goal) = match goal.evidence with Tried outcome -> outcome.effort | No_goal _ -> 0. in
  List.fold_left (fun most goal -> Float.max most (4. *. spent goal)) 1. earlier

let with_strategies (settings : Attempts.schedule) goals =
  let strategy (goal : Goals.t) =
    Option.map (fun name -> (goal.vc, name)) (List.assoc_opt goal.id settings.attempts.asked.strategies)
  in
  let strategies = List.filter_map strategy goals in
  { settings with recorded = (fun vc -> List.assq_opt vc strategies) }

(* A vacuous proof is found by the prover that finds the contradiction, so probes go to the first prover and to those
   that proved something. *)
let for_probes (settings : Attempts.schedule) (proved : tried) =
  let won (prover : Why3_bridge.prover) =
    List.exists (fun (_, (o : Attempts.outcome)) -> List.mem (prover.name, Prover_run.Valid) o.answers) proved
  in
  let provers = List.filteri (fun rank prover -> rank = 0 || won prover) settings.attempts.provers in
  Solver.quietly { settings with attempts = { settings.attempts with provers } }

(* A contradiction that made a hard goal provable is no harder to find than that goal was, so preconditions are tested
   again with the same effort. *)
let second_probe (proved : tried) =
  let spent (_, (outcome : Attempts.outcome)) = if outcome.status = Valid then outcome.effort else 0. in
  let hardest = List.fold_left (fun most goal -> Float.max most (spent goal)) 0. proved in
  let is_worth ((goal : Goals.t), (outcome : Attempts.outcome)) =
    hardest > Tunables.first_stage_seconds && goal.clause.kind = Smoke_precondition && outcome.status = Timeout
  in
  (is_worth, hardest)

let worth_separating ~hopeless result =
  let is_worth (goal : Proof_result.goal) = (not (List.mem goal.clause.kind hopeless)) && goal.model_limit = None in
  let goals = if Proof_result.is_postponed result then [] else List.filter is_worth (Proof_result.open_goals result) in
  List.map (fun (goal : Proof_result.goal) -> goal.id) goals
