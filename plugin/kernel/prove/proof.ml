let report ~owner (({ id; clause; phase; _ } as goal : Goals.t), outcome) : Proof_result.goal =
  let model_limit = Goals.model_limit goal in
  { id; clause = Clause.fact ~owner clause; phase; evidence = Tried outcome; needs_separation_of = []; model_limit }

let is_valid (_, (outcome : Attempts.outcome)) = outcome.status = Valid
let has_kind kind ((goal : Goals.t), _) = goal.clause.kind = kind

let granted ~by goal : Goals.t * Attempts.outcome = (goal, Attempts.granted ~by)

(* [earlier] are the goals of a hurried run. *)
let solve ?(earlier = []) (settings : Solver.settings) effort goals =
  let ended = Hashtbl.create 64 in
  let note (goal : Proof_result.goal) =
    match goal.evidence with Tried outcome when not outcome.postponed -> Hashtbl.replace ended goal.id outcome | _ -> ()
  in
  List.iter note earlier;
  let evident, goals = List.partition Goals.holds_by_construction goals in
  let others = List.filter (fun (goal : Goals.t) -> not (Hashtbl.mem ended goal.id)) goals in
  let strategy (goal : Goals.t) =
    Option.map (fun name -> (goal.vc, name)) (List.assoc_opt goal.id settings.attempts.asked.strategies)
  in
  let strategies = List.filter_map strategy others in
  let settings = { settings with recorded = (fun vc -> List.assq_opt vc strategies) } in
  let tried (goal : Goals.t) =
    ((if Dead_code.is_probe_of_code goal then Solver.lightest settings goal.vc else goal.vc), effort goal)
  in
  let outcomes = Solver.solve settings (List.map tried others) in
  let pair outcomes (goal : Goals.t) =
    match Hashtbl.find_opt ended goal.id with
    | Some outcome -> (outcomes, (goal, outcome))
    | None -> (List.tl outcomes, (goal, List.hd outcomes))
  in
  snd (List.fold_left_map pair outcomes goals) @ List.map (granted ~by:"Literal") evident

(* A vacuous proof is found by the prover that finds the contradiction, so probes go to the first prover and to those
   that proved something. *)
let winners (settings : Solver.settings) proved =
  let won (prover : Why3_bridge.prover) =
    List.exists (fun (_, (o : Attempts.outcome)) -> List.mem (prover.name, Prover_run.Valid) o.answers) proved
  in
  let provers = List.filteri (fun rank prover -> rank = 0 || won prover) settings.attempts.provers in
  Solver.quietly { settings with attempts = { settings.attempts with provers } }

(* A contradiction that made a hard goal provable is no harder to find than that
   goal was, so preconditions are tested again with the same effort. *)
let probe_harder settings ~proved probes =
  let hardest =
    List.fold_left (fun most (_, (o : Attempts.outcome)) -> Float.max most o.effort) 0. (List.filter is_valid proved)
  in
  let retry ((_, (outcome : Attempts.outcome)) as probe) =
    has_kind Smoke_precondition probe && outcome.status = Timeout
  in
  if hardest <= Attempts.quick then probes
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

let prove_function options (settings : Solver.settings) ~hopeless ~earlier kf : Proof_result.t =
  let word = Eva_word.ask kf in
  let owner = Funcs.name kf and all = Goals.of_function options kf in
  let unique, others = List.partition (fun (g : Goals.t) -> g.clause.kind = Unique_result) all in
  let effort (goal : Goals.t) =
    if Goals.is_probe goal || List.mem goal.clause.kind hopeless then Attempts.quick
    else if Goals.model_limit goal <> None then Float.max Attempts.quick (settings.attempts.asked.timeout /. 25.)
    else infinity
  in
  let probes, goals = List.partition Goals.is_probe others in
  let by_eva, goals = List.partition (fun (goal : Goals.t) -> Eva_word.settles word ~owner goal.clause) goals in
  let proved = solve ~earlier settings effort goals @ List.map (granted ~by:"Eva") by_eva in
  (* The run that ends the goals probes them. *)
  let probes = if List.exists (fun (_, (o : Attempts.outcome)) -> o.postponed) proved then [] else probes in
  let probes = Dead_code.probe ~solve:(solve (winners settings proved) effort) probes in
  let probes = whole (probe_harder settings ~proved probes) in
  let few_results =
    List.for_all is_valid proved && List.exists (fun probe -> has_kind Few_results probe && is_valid probe) probes
  in
  let unique = if few_results then whole (solve { settings with hurried = false } (fun _ -> infinity) unique) else [] in
  let goals = List.map (report ~owner) proved @ List.map (goalless ~owner) (Goals.without_goal options kf all) in
  { goals; probes = List.map (report ~owner) (probes @ unique); messages = Diagnostics.drain () }

let provable options settings ids kf =
  let wanted = List.filter (fun (goal : Goals.t) -> List.mem goal.id ids) (Goals.of_function options kf) in
  List.map (fun ((goal : Goals.t), _) -> goal.id) (List.filter is_valid (solve settings (fun _ -> infinity) wanted))

(* The proof assumes no separation. A goal that fails, and holds once the
   globals are assumed apart from every pointer, is marked so. *)
let of_function options settings ~shared ~hopeless ~earlier kf =
  Init_search.run ~shared options settings kf;
  match Aliasing.exposed_globals kf with
  | [] -> prove_function options settings ~hopeless ~earlier kf
  | exposed -> (
      let assuming_nothing () =
        Aliasing.keep_in_memory exposed;
        prove_function options settings ~hopeless ~earlier kf
      in
      let result = Refusal.unless_error (Worker.compute assuming_nothing) in
      let worth_retry (goal : Proof_result.goal) =
        if List.mem goal.clause.kind hopeless || goal.model_limit <> None then None else Some goal.id
      in
      match List.filter_map worth_retry (Proof_result.open_goals result) with
      | [] -> result
      | _ when Proof_result.is_postponed result -> result
      | ids ->
        let separated = provable options { settings with hurried = false } ids kf
        and needs_separation_of = List.map (fun v -> v.Cil_types.vname) exposed in
        let mark (goal : Proof_result.goal) =
          if List.mem goal.id separated then { goal with needs_separation_of } else goal
        in
        { result with goals = List.map mark result.goals })

let of_twins (options : Plan.goals) settings kf twins : Proof_result.t =
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let markers = List.map (fun (twin : Guards.twin) -> twin.alarm.marker) twins and owner = Funcs.name kf in
  let is_twin (goal : Goals.t) = List.mem (Clause.marker ~owner goal.clause) markers in
  let goals = List.filter is_twin (Goals.of_function { options with smoke = false } ~guards:(Own twins) kf) in
  { goals = List.map (report ~owner) (solve settings (fun _ -> 1.) goals); probes = []; messages = [] }

let of_lemma (options : Plan.goals) settings lemma : Proof_result.t =
  let goals =
    match Goals.of_lemma options lemma with
    | [] when options.properties = [] -> [ goalless ~owner:"" (Clause.describe lemma, false) ]
    | goals -> List.map (report ~owner:"") (solve settings (fun _ -> infinity) goals)
  in
  { goals; probes = []; messages = Diagnostics.drain () }

type leftovers = { twins : Guards.twin list; claims : string list; settled : string list; must_return : bool }

(* With none of the guards that Eva stands for: a later goal would assume all that each says. *)
let of_leftovers (options : Plan.goals) settings ~earlier kf left : Proof_result.t =
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let options = { options with smoke = false } and owner = Funcs.name kf in
  let is_owed (clause : Clause.t) =
    let marker = Clause.marker ~owner clause in
    List.mem marker left.claims
    || List.exists (fun (twin : Guards.twin) -> twin.alarm.marker = marker) left.twins
    ||
    match clause.kind with
    | Terminates | Decreases | Loop_variant | No_exit | Exit_call | Terminates_waiver -> left.must_return
    | _ -> not (List.mem marker left.settled)
  in
  let all = Goals.of_function options ~guards:(Left_by_eva left.twins) kf in
  let effort (goal : Goals.t) = if goal.clause.kind = Guard then 1. else infinity in
  let proved = solve ~earlier settings effort (List.filter (fun (goal : Goals.t) -> is_owed goal.clause) all) in
  let others = List.filter (fun (clause, _) -> is_owed clause) (Goals.without_goal options kf all) in
  {
    goals = List.map (report ~owner) proved @ List.map (goalless ~owner) others;
    probes = [];
    messages = Diagnostics.drain ();
  }

(* A goal that needs far more than it did before has lost its proof. *)
let solve_again settings ~owner earlier goals : Proof_result.t =
  let efforts = Hashtbl.create 64 in
  let note (goal : Proof_result.goal) =
    Hashtbl.add efforts goal.clause.marker (match goal.evidence with Tried outcome -> outcome.effort | No_goal _ -> 0.)
  in
  List.iter note earlier;
  let spent (goal : Goals.t) = Hashtbl.find_all efforts (Clause.marker ~owner goal.clause) in
  let effort goal = List.fold_left (fun most effort -> Float.max most (4. *. effort)) 1. (spent goal) in
  let proved = solve settings effort (List.filter (fun goal -> spent goal <> []) goals) in
  { goals = List.map (report ~owner) proved; probes = []; messages = [] }

let of_function_again (options : Plan.goals) ~shared guards kf withheld earlier settings =
  Demotion.of_lemmas withheld;
  if guards = Instrumentation.Own [] then Init_search.run ~shared options settings kf;
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  (* An open lemma also kept the first run from telling whether the precondition can hold. *)
  let smoke = options.smoke && guards = Own [] && Demotion.has_lemmas withheld and owner = Funcs.name kf in
  let probes, goals = List.partition Goals.is_probe (Goals.of_function { options with smoke } ~guards ~withheld kf) in
  let probes = List.filter (fun (goal : Goals.t) -> goal.clause.kind = Smoke_precondition) probes in
  let probed = whole (solve (winners settings []) (fun _ -> Attempts.quick) probes) in
  { (solve_again settings ~owner earlier goals) with probes = List.map (report ~owner) probed }

let of_lemma_again options lemma withheld earlier settings =
  Demotion.of_lemmas withheld;
  solve_again settings ~owner:"" earlier (Goals.of_lemma options lemma)
