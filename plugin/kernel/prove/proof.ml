let report ~owner (({ id; clause; phase; _ } as goal : Goals.t), outcome) : Proof_result.goal =
  let model_limit = Goal_wording.model_limit goal.vc in
  { id; clause = Clause.fact ~owner clause; phase; evidence = Tried outcome; needs_separation_of = []; model_limit }

let is_valid (_, (outcome : Attempts.outcome)) = outcome.status = Valid
let has_kind kind ((goal : Goals.t), _) = goal.clause.kind = kind
let granted ~by goal : Goals.t * Attempts.outcome = (goal, Attempts.granted ~by)

(* [earlier] are the goals of a run that postponed the long attempts. *)
let solve (advice : Advice.t) ?(earlier = []) (settings : Solver.settings) effort goals =
  let ended = Hashtbl.create 64 in
  let note (goal : Proof_result.goal) =
    match goal.evidence with
    | Tried outcome when not outcome.postponed -> Hashtbl.replace ended goal.id outcome
    | _ -> ()
  in
  List.iter note earlier;
  let evident, goals = List.partition Goals.holds_by_construction goals in
  let others = List.filter (fun (goal : Goals.t) -> not (Hashtbl.mem ended goal.id)) goals in
  let tried (goal : Goals.t) =
    ((if advice.is_light goal then Solver.lightest settings goal.vc else goal.vc), effort goal)
  in
  let outcomes = Solver.solve (advice.scheduler others) settings (List.map tried others) in
  let pair outcomes (goal : Goals.t) =
    match Hashtbl.find_opt ended goal.id with
    | Some outcome -> (outcomes, (goal, outcome))
    | None -> (List.tl outcomes, (goal, List.hd outcomes))
  in
  snd (List.fold_left_map pair outcomes goals) @ List.map (granted ~by:"Literal") evident

(* WP splits a goal at a [switch]. A probe holds only if all its parts do, so the first open one stands for it. *)
let whole probes =
  let property ((goal : Goals.t), _) = Wp.Wpo.get_property goal.vc in
  let representative probe =
    let parts = List.filter (fun other -> Property.equal (property other) (property probe)) probes in
    match List.find_opt (fun part -> not (is_valid part)) parts with Some part -> part | None -> List.hd parts
  in
  List.filter (fun probe -> representative probe == probe) probes

let probe (advice : Advice.t) settings ~proved probes =
  whole (advice.probe (fun settings effort -> solve advice settings (fun _ -> effort)) settings proved probes)

let goalless ~owner (clause, is_valid) : Proof_result.goal =
  let clause = Clause.fact ~owner clause in
  {
    id = clause.marker;
    clause;
    phase = None;
    evidence = No_goal { is_valid; from_cache = false };
    needs_separation_of = [];
    model_limit = None;
  }

let prove_function (advice : Advice.t) options (settings : Solver.settings) ~hopeless ~earlier kf : Proof_result.t =
  let from_eva = Eva_floats.ask kf in
  let owner = Funcs.name kf and all = Goals.of_function advice.on_goals options kf in
  let unique, others = List.partition (fun (g : Goals.t) -> g.clause.kind = Unique_result) all in
  let probes, goals = List.partition Goals.is_probe others in
  let by_eva, goals = List.partition (fun (goal : Goals.t) -> Eva_floats.settles from_eva ~owner goal.clause) goals in
  let proved =
    solve advice ~earlier settings (advice.effort settings ~hopeless) goals @ List.map (granted ~by:"Eva") by_eva
  in
  (* The probes wait until no goal is postponed. *)
  let waits = List.exists (fun (_, (outcome : Attempts.outcome)) -> outcome.postponed) proved in
  let probes = if waits then [] else probe advice settings ~proved probes in
  let few_results =
    List.for_all is_valid proved && List.exists (fun probe -> has_kind Few_results probe && is_valid probe) probes
  in
  let unique =
    if few_results then whole (solve advice { settings with postpones = false } (fun _ -> infinity) unique) else []
  in
  let goals = List.map (report ~owner) proved @ List.map (goalless ~owner) (Goals.without_goal options kf all) in
  { goals; probes = List.map (report ~owner) (probes @ unique); messages = Diagnostics.drain () }

let provable (advice : Advice.t) options settings ids kf =
  let is_wanted (goal : Goals.t) = List.mem goal.id ids in
  let wanted = List.filter is_wanted (Goals.of_function advice.on_goals options kf) in
  let proved = List.filter is_valid (solve advice settings (fun _ -> infinity) wanted) in
  List.map (fun ((goal : Goals.t), _) -> goal.id) proved

let find_lemmas (advice : Advice.t) ~shared (options : Plan.goals) settings kf =
  let bench = Init_proofs.bench ~shared advice.on_goals (advice.scheduler []) ~seconds:advice.guess_seconds in
  if options.rte then advice.guess_lemmas (lazy (bench ~helpers:(advice.helpers kf) options settings kf)) kf

(* The proof assumes no separation. A goal that fails, and holds once the
   globals are assumed apart from every pointer, is marked so. *)
let of_function (advice : Advice.t) options settings ~shared ~hopeless ~earlier kf =
  find_lemmas advice ~shared options settings kf;
  match Aliasing.exposed_globals kf with
  | [] -> prove_function advice options settings ~hopeless ~earlier kf
  | exposed -> (
      let assuming_nothing () =
        Aliasing.keep_in_memory exposed;
        prove_function advice options settings ~hopeless ~earlier kf
      in
      let result = Refusal.unless_error (Worker.compute assuming_nothing) in
      match advice.worth_separating ~hopeless result with
      | [] -> result
      | ids ->
        let separated = provable advice options { settings with postpones = false } ids kf
        and needs_separation_of = List.map (fun v -> v.Cil_types.vname) exposed in
        let mark (goal : Proof_result.goal) =
          if List.mem goal.id separated then { goal with needs_separation_of } else goal
        in
        { result with goals = List.map mark result.goals })

let of_lemma advice (options : Plan.goals) settings lemma : Proof_result.t =
  let goals =
    match Goals.of_lemma options lemma with
    | [] when options.properties = [] -> [ goalless ~owner:"" (Clause.describe lemma, false) ]
    | goals -> List.map (report ~owner:"") (solve advice settings (fun _ -> infinity) goals)
  in
  { goals; probes = []; messages = Diagnostics.drain () }
