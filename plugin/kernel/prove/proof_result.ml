type evidence = Tried of Attempts.outcome | No_goal of { is_valid : bool; from_cache : bool }

type goal = {
  id : string;
  clause : Clause.fact;
  phase : Goals.phase option;
  evidence : evidence;
  needs_separation_of : string list;
  model_limit : string option;
}

type t = { goals : goal list; probes : goal list; messages : Diagnostics.message list }

let is_valid goal =
  match goal.evidence with Tried outcome -> outcome.status = Valid | No_goal { is_valid; _ } -> is_valid

let open_goals result = List.filter (fun goal -> not (is_valid goal)) result.goals

let is_postponed result =
  let waits goal = match goal.evidence with Tried outcome -> outcome.postponed | No_goal _ -> false in
  List.exists waits result.goals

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
