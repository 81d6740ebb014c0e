let report ~owner (goal, outcome) = Wire.obj (Goals.fields ~owner goal @ Solver.fields outcome)
let is_valid (_, (outcome : Solver.outcome)) = outcome.status = Valid
let has_kind kind ((goal : Goals.t), _) = goal.clause.kind = kind

let solve settings effort goals =
  let evident, others = List.partition Goals.holds_by_construction goals in
  let by_construction : Solver.outcome = { status = Valid; answers = [ ("Literal", Valid) ]; from_cache = false; effort = 0. } in
  List.combine others (Solver.solve settings (List.map (fun (g : Goals.t) -> (g.vc, effort g)) others))
  @ List.map (fun goal -> (goal, by_construction)) evident

let open_goals result = List.filter (fun goal -> Wire.find_string "status" goal <> Some "valid") (Wire.get_list "goals" result)

let is_settled result =
  let ran probe = Wire.find_string "status" probe <> Some "failed" in
  open_goals result = [] && List.for_all ran (Wire.get_list "probes" result)

(* A vacuous proof is found by the prover that finds the contradiction, so probes go to the first prover and to those that proved something. *)
let winners (settings : Solver.settings) proved =
  let won (prover : Why3_bridge.prover) = List.exists (fun (_, (o : Solver.outcome)) -> List.mem (prover.name, Prover_run.Valid) o.answers) proved in
  { settings with provers = List.filteri (fun rank prover -> rank = 0 || won prover) settings.provers }

(* A contradiction that made a hard goal provable is no harder to find than that
   goal was, so preconditions are tested again with the same effort. *)
let probe_harder settings ~proved probes =
  let hardest = List.fold_left (fun most (_, (o : Solver.outcome)) -> Float.max most o.effort) 0. (List.filter is_valid proved) in
  let retry ((_, (outcome : Solver.outcome)) as probe) = has_kind "smoke_precondition" probe && outcome.status = Timeout in
  if hardest <= Solver.quick then probes
  else
    let again, others = List.partition retry probes in
    solve (winners settings proved) (fun _ -> hardest) (List.map fst again) @ others

(* WP splits a goal at a [switch]. A probe holds only if all its parts do, so the first open one stands for it. *)
let whole probes =
  let property ((goal : Goals.t), _) = Wp.Wpo.get_property goal.vc in
  let representative probe =
    let parts = List.filter (fun other -> Property.equal (property other) (property probe)) probes in
    match List.find_opt (fun part -> not (is_valid part)) parts with Some part -> part | None -> List.hd parts
  in
  List.filter (fun probe -> representative probe == probe) probes

let goalless ~owner ((clause : Clause.t), valid) =
  let status = if valid then "valid" else "unknown" and answer = if valid then "valid" else "WP made no goal for it" in
  Wire.obj
    ((("id", Wire.string (Clause.marker ~owner clause)) :: Clause.fields ~owner clause)
    @ [ ("status", Wire.string status); ("provers", Wire.obj [ ("CFG", Wire.string answer) ]); ("goalless", Wire.bool true) ])

let prove_function options settings ~hopeless kf =
  let owner = Funcs.name kf and all = Goals.of_function options kf in
  let unique, others = List.partition (fun (g : Goals.t) -> g.clause.kind = "unique_result") all in
  let effort (goal : Goals.t) = if Goals.is_probe goal || List.mem goal.clause.kind hopeless then Solver.quick else infinity in
  let probes, goals = List.partition Goals.is_probe others in
  let proved = solve settings effort goals in
  let probes = whole (probe_harder settings ~proved (solve (winners settings proved) effort probes)) in
  let few_results = List.for_all is_valid proved && List.exists (fun probe -> has_kind "few_results" probe && is_valid probe) probes in
  let unique = if few_results then whole (solve settings (fun _ -> infinity) unique) else [] in
  Wire.obj
    [
      ("goals", `List (List.map (report ~owner) proved @ List.map (goalless ~owner) (Goals.without_goal options kf all)));
      ("probes", Wire.list (report ~owner) (probes @ unique));
      ("messages", Diagnostics.drain ());
    ]

let in_worker work = match Worker.compute work with Ok result -> result | Error text -> failwith text

let prove_again options settings ids kf =
  let wanted = List.filter (fun (goal : Goals.t) -> List.mem goal.id ids) (Goals.of_function options kf) in
  Wire.list (fun ((goal : Goals.t), _) -> Wire.string goal.id) (List.filter is_valid (solve settings (fun _ -> infinity) wanted))

let annotate_goals result ids fields =
  let annotate goal = if List.mem (Wire.member "id" goal) ids then Wire.extend goal (fields goal) else goal in
  Wire.extend result [ ("goals", Wire.list annotate (Wire.get_list "goals" result)) ]

(* The proof assumes no separation. A goal that fails, and holds once the
   globals are assumed apart from every pointer, is marked so. *)
let of_function options settings ~hopeless kf =
  match Aliasing.exposed_globals kf with
  | [] -> prove_function options settings ~hopeless kf
  | exposed -> (
    let result =
      in_worker (fun () ->
          Aliasing.keep_in_memory exposed;
          prove_function options settings ~hopeless kf)
    in
    let worth_retry goal = not (List.mem (Wire.get_string "kind" goal) hopeless) in
    match List.map (Wire.get_string "id") (List.filter worth_retry (open_goals result)) with
    | [] -> result
    | ids ->
      let names = Wire.list (fun v -> Wire.string v.Cil_types.vname) exposed in
      let separated = match prove_again options settings ids kf with `List ids -> ids | _ -> [] in
      annotate_goals result separated (fun _ -> [ ("needs_separation_of", names) ]))

let of_twins options settings kf alarms =
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let markers = List.map (Wire.get_string "marker") alarms and owner = Funcs.name kf in
  let is_twin (goal : Goals.t) = List.mem (Clause.marker ~owner goal.clause) markers in
  let goals = List.filter is_twin (Goals.of_function { options with smoke = false } ~twins:alarms kf) in
  Wire.obj [ ("goals", Wire.list (report ~owner) (solve settings (fun _ -> 1.) goals)) ]

let of_lemma options settings lemma =
  let goals =
    match Goals.of_lemma options lemma with
    | [] when options.properties = [] -> [ goalless ~owner:"" (Clause.describe lemma, false) ]
    | goals -> List.map (report ~owner:"") (solve settings (fun _ -> infinity) goals)
  in
  Wire.obj [ ("goals", `List goals); ("messages", Diagnostics.drain ()) ]
