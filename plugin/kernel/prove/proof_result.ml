type evidence = Tried of Attempts.outcome | No_goal of { is_valid : bool; from_cache : bool }

type goal = {
  id : string;
  clause : Clause.fact;
  phase : Goal_wording.phase option;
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
