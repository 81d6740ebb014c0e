let solve_again (advice : Advice.t) settings ~owner earlier goals : Proof_result.t =
  let by_marker = Hashtbl.create 64 in
  List.iter (fun (goal : Proof_result.goal) -> Hashtbl.add by_marker goal.clause.marker goal) earlier;
  let before (goal : Goals.t) = Hashtbl.find_all by_marker (Clause.marker ~owner goal.clause) in
  let asked = List.filter (fun goal -> before goal <> []) goals in
  let proved = Proof.solve advice settings (fun goal -> advice.effort_again (before goal)) asked in
  { goals = List.map (Proof.report ~owner) proved; probes = []; messages = [] }

let of_function (advice : Advice.t) (options : Plan.goals) ~shared guards kf withheld earlier settings =
  Demotion.of_lemmas withheld;
  if guards = Instrumentation.Own [] then Proof.find_lemmas advice ~shared options settings kf;
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  (* An open lemma also kept the first run from telling whether the precondition can hold. *)
  let smoke = options.smoke && guards = Own [] && Demotion.has_lemmas withheld and owner = Funcs.name kf in
  let all = Goals.of_function advice.on_goals { options with smoke } ~guards ~withheld kf in
  let probes, goals = List.partition Goals.is_probe all in
  let probes = List.filter (fun (goal : Goals.t) -> goal.clause.kind = Smoke_precondition) probes in
  let probed = List.map (Proof.report ~owner) (Proof.probe advice settings ~proved:[] probes) in
  { (solve_again advice settings ~owner earlier goals) with probes = probed }

let of_lemma (advice : Advice.t) options lemma withheld earlier settings =
  Demotion.of_lemmas withheld;
  solve_again advice settings ~owner:"" earlier (Goals.of_lemma options lemma)
