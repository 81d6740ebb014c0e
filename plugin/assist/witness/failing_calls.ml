type t = { caller : string; stmt_id : int; goal : string; witness : Failing_input.t }

let fuel = 100_000

let search options kf goals =
  List.iter (Failing_input.prepare options) (List.filter Funcs.is_user_code (Calls.closure [ kf ]));
  let trials = Trial_runs.create kf ~from_start:(Entry_state.starts_program kf) in
  let current = ref None and breaches = ref [] in
  let on_breach breach = breaches := (!current, breach) :: !breaches and on_statement s = current := Stmts.id s in
  let watch = { Interpreter.heedless with callees_too = true; on_breach; on_statement } in
  (* The caller's statement and the goal of a run's first breach, unless the caller has an entry for that itself. *)
  let take () =
    let first = List.nth_opt (List.rev !breaches) 0 in
    breaches := [];
    match first with
    | Some (Some id, (breach : Interpreter.breach)) when breach.owner != kf ->
      Option.map (fun goal -> (id, goal)) (List.nth_opt (Failing_input.goals_of goals breach) 0)
    | _ -> None
  in
  let failures = ref [] in
  let on_run inputs =
    let keep (id, goal) = if not (List.mem_assoc id !failures) then failures := (id, (goal, inputs)) :: !failures in
    Option.iter keep (take ());
    false
  in
  Trial_runs.explore trials watch ~fuel ~on_run;
  let confirm (stmt_id, (goal, inputs)) =
    let test choices =
      breaches := [];
      let replayed = Trial_runs.replay trials watch choices in
      if take () = Some (stmt_id, goal) then replayed else None
    in
    let describe inputs =
      let inputs = Input_text.assignments kf inputs in
      { caller = Funcs.name kf; stmt_id; goal; witness = { inputs; values = []; remark = None; also_breaks = [] } }
    in
    Option.map describe (test (Given_inputs.choices (Trial_runs.shrink trials inputs ~test)))
  in
  List.filter_map confirm (List.rev !failures)

let start options (run : Run.t) open_goals ~on_found =
  let queue kf =
    let below = List.filter (( != ) kf) (Calls.closure [ kf ]) in
    match List.concat_map (fun (owner, goals) -> if List.memq owner below then goals else []) open_goals with
    | [] -> ()
    | goals -> Worker_pool.add run.pool (fun () -> search options kf goals) ~on_result:(Result.iter on_found)
  in
  List.iter queue (Run.own_functions run)
