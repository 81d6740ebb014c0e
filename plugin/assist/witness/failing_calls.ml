type t = { caller : string; stmt_id : int; goal : string; witness : Failing_input.t }

let fuel = 100_000

let search options kf goals =
  List.iter (Failing_input.prepare options) (List.filter Funcs.is_user_code (Calls.closure [ kf ]));
  let trials = Trial_runs.create kf (Trial_runs.usual ~from_start:(Program_start.is_one kf)) in
  let watch = { Interpreter.heedless with callees_too = true } in
  (* The caller's statement and the goal of a run's first breach, unless the caller has an entry for that itself. *)
  let blame (run : Run_state.t) =
    match List.rev run.breaches with
    | breach :: _ when breach.owner != kf -> (
        match (Stmts.id (List.hd (List.rev breach.calls)).at, Failing_input.goals_of goals breach) with
        | Some id, goal :: _ -> Some (id, goal)
        | _ -> None)
    | _ -> None
  in
  let failures = ref [] in
  let on_run run =
    let keep (id, goal) = if not (List.mem_assoc id !failures) then failures := (id, (goal, run)) :: !failures in
    Option.iter keep (blame run);
    false
  in
  Trial_runs.explore trials watch ~fuel ~on_run;
  let confirm (stmt_id, (goal, first)) =
    let test choices =
      Option.bind (Trial_runs.replay trials watch choices) (fun run ->
          if blame run = Some (stmt_id, goal) then Some run else None)
    in
    let describe (run : Run_state.t) =
      let inputs = Input_text.all kf run.inputs in
      {
        caller = Funcs.name kf;
        stmt_id;
        goal;
        witness = { inputs; values = []; trace = []; remark = None; also_breaks = []; replay = None };
      }
    in
    Option.map describe (test (Given_inputs.choices (Trial_runs.shrink trials first ~test).inputs))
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
