open Proof_result

let is_settled result =
  let ran probe =
    match probe.evidence with
    | Tried outcome -> outcome.status = Valid || not (outcome.cut_short || outcome.disputed)
    | No_goal _ -> false
  in
  open_goals result = [] && List.for_all ran result.probes

let map change result = { result with goals = List.map change result.goals; probes = List.map change result.probes }

let from_cache =
  map (fun goal ->
      match goal.evidence with
      | Tried outcome -> { goal with evidence = Tried { outcome with from_cache = true } }
      | No_goal status -> { goal with evidence = No_goal { status with from_cache = true } })

let relocate move result =
  let moved = map (fun goal -> { goal with clause = { goal.clause with place = move goal.clause.place } }) result in
  { moved with messages = List.map (Diagnostics.relocate move) result.messages }

let table = Placed_cache.table "wp" ~relocate
let find cache ~key ~places = Option.map from_cache (Placed_cache.find cache table ~key ~places)
let keep cache ~key ~places proof = if is_settled proof then Placed_cache.store cache table ~key ~places proof
