type state = {
  job : Wp_stage.job;
  result : Proof_result.t;
  mutable fallen : Clause.fact list;  (** open at first, or since *)
  mutable withheld : Demotion.t;  (** in the latest round *)
}

let marker (goal : Proof_result.goal) = goal.clause.marker
let open_clauses result = List.map (fun (goal : Proof_result.goal) -> goal.clause) (Proof_result.open_goals result)

let to_withhold states =
  let by_function = Hashtbl.create 64 and lemmas = ref [] in
  let note state =
    match Wp_stage.subject state.job with
    | Function kf -> Hashtbl.add by_function (Funcs.name kf) state.fallen
    | Lemma _ -> lemmas := state.fallen @ !lemmas
  in
  List.iter note states;
  let open_in kf = List.concat (Hashtbl.find_all by_function (Funcs.name kf)) in
  fun state ->
    match Wp_stage.subject state.job with
    | Lemma _ -> Demotion.of_open ~own:[] ~callees:[] ~lemmas:!lemmas
    | Function kf ->
      let callees = List.map (fun callee -> (Funcs.name callee, open_in callee)) (Calls.callees kf) in
      Demotion.of_open ~own:(open_in kf) ~callees ~lemmas:!lemmas

let retry stage state withheld ~on_report =
  let is_standing goal = not (List.exists (fun (clause : Clause.fact) -> clause.marker = marker goal) state.fallen) in
  let on_report (report : Wp_stage.report) =
    let fallen (result : Proof_result.t) = { result with goals = Proof_result.open_goals result } in
    Result.iter (fun result -> state.fallen <- open_clauses result @ state.fallen) report.result;
    on_report { report with result = Result.map fallen report.result }
  in
  state.withheld <- withheld;
  match List.filter is_standing state.result.goals with
  | [] -> ()
  | goals -> Proof_queue.add stage (Wp_stage.again stage state.job withheld goals) ~on_report

let run (run : Run.t) stage ~on_report =
  let start (job, result) = { job; result; fallen = open_clauses result; withheld = Demotion.nothing } in
  let states = List.map start (Wp_stage.ended stage) in
  let rec rounds () =
    let needed = List.combine states (List.map (to_withhold states) states) in
    match List.filter (fun (state, withheld) -> withheld <> state.withheld) needed with
    | [] -> ()
    | stale ->
      List.iter (fun (state, withheld) -> retry stage state withheld ~on_report) stale;
      Worker_pool.run run.pool;
      rounds ()
  in
  rounds ()
