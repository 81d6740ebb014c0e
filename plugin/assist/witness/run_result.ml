type precondition = { owner : string; behavior : string option; is_met : bool }

type t = {
  failures : Failing_run.t list;
  runs : (string * int) list;
  preconditions : precondition list;
  exhausted : Exhaustive_run.proof option;
  explored : string option;
  may_allocate : bool;
  error : string option;
}

let nothing =
  { failures = []; runs = []; preconditions = []; exhausted = None; explored = None; may_allocate = true; error = None }

let preconditions kf trials =
  let owner = Funcs.name kf and is_met = List.exists (fun it -> Trial_runs.runs it > 0) trials in
  let of_case ({ b_name; b_assumes; _ } : Cil_types.behavior) =
    let is_case = List.exists (fun it -> List.mem b_name (Trial_runs.cases it)) trials in
    { owner; behavior = Some b_name; is_met = is_case || (is_met && b_assumes == []) }
  in
  let whole = if is_met || Funcs.preconditions kf != [] then [ { owner; behavior = None; is_met } ] else [] in
  whole @ List.map of_case (Annotation_checks.cases kf)
