let report ~owner (({ id; clause; phase; _ } as goal : Goals.t), outcome) : Proof_result.goal =
  let model_limit = Goals.model_limit goal in
  { id; clause = Clause.fact ~owner clause; phase; evidence = Tried outcome; needs_separation_of = []; model_limit }

let is_valid (_, (outcome : Attempts.outcome)) = outcome.status = Valid
let has_kind kind ((goal : Goals.t), _) = goal.clause.kind = kind
let granted ~by goal : Goals.t * Attempts.outcome = (goal, Attempts.granted ~by)

(* [earlier] are the goals of a run that postponed the long attempts. *)
let solve ?(earlier = []) (settings : Solver.settings) effort goals =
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
    ((if Dead_code.is_probe_of_code goal then Solver.lightest settings goal.vc else goal.vc), effort goal)
  in
  let outcomes = Solver.solve (Efforts.with_strategies settings others) (List.map tried others) in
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

let probe settings ~proved probes =
  let solve effort = solve (Efforts.for_probes settings proved) (fun _ -> effort) in
  let is_worth_more, more = Efforts.second_probe proved in
  let again, others = List.partition is_worth_more (Dead_code.probe ~solve:(solve Attempts.quick) probes) in
  whole (solve more (List.map fst again) @ others)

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
  let from_eva = Eva_floats.ask kf in
  let owner = Funcs.name kf and all = Goals.of_function options kf in
  let unique, others = List.partition (fun (g : Goals.t) -> g.clause.kind = Unique_result) all in
  let probes, goals = List.partition Goals.is_probe others in
  let by_eva, goals = List.partition (fun (goal : Goals.t) -> Eva_floats.settles from_eva ~owner goal.clause) goals in
  let proved =
    solve ~earlier settings (Efforts.of_goal settings ~hopeless) goals @ List.map (granted ~by:"Eva") by_eva
  in
  (* The probes wait until no goal is postponed. *)
  let waits = List.exists (fun (_, (outcome : Attempts.outcome)) -> outcome.postponed) proved in
  let probes = if waits then [] else probe settings ~proved probes in
  let few_results =
    List.for_all is_valid proved && List.exists (fun probe -> has_kind Few_results probe && is_valid probe) probes
  in
  let unique =
    if few_results then whole (solve { settings with postpones = false } (fun _ -> infinity) unique) else []
  in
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
      match Efforts.worth_separating ~hopeless result with
      | [] -> result
      | ids ->
        let separated = provable options { settings with postpones = false } ids kf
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
  { goals = List.map (report ~owner) (solve settings (fun _ -> Efforts.of_alarm) goals); probes = []; messages = [] }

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
  let owed = List.filter (fun (goal : Goals.t) -> is_owed goal.clause) all in
  let proved = solve ~earlier settings Efforts.of_leftover owed in
  let others = List.filter (fun (clause, _) -> is_owed clause) (Goals.without_goal options kf all) in
  {
    goals = List.map (report ~owner) proved @ List.map (goalless ~owner) others;
    probes = [];
    messages = Diagnostics.drain ();
  }

let solve_again settings ~owner earlier goals : Proof_result.t =
  let by_marker = Hashtbl.create 64 in
  List.iter (fun (goal : Proof_result.goal) -> Hashtbl.add by_marker goal.clause.marker goal) earlier;
  let before (goal : Goals.t) = Hashtbl.find_all by_marker (Clause.marker ~owner goal.clause) in
  let asked = List.filter (fun goal -> before goal <> []) goals in
  let proved = solve settings (fun goal -> Efforts.again (before goal)) asked in
  { goals = List.map (report ~owner) proved; probes = []; messages = [] }

let of_function_again (options : Plan.goals) ~shared guards kf withheld earlier settings =
  Demotion.of_lemmas withheld;
  if guards = Instrumentation.Own [] then Init_search.run ~shared options settings kf;
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  (* An open lemma also kept the first run from telling whether the precondition can hold. *)
  let smoke = options.smoke && guards = Own [] && Demotion.has_lemmas withheld and owner = Funcs.name kf in
  let probes, goals = List.partition Goals.is_probe (Goals.of_function { options with smoke } ~guards ~withheld kf) in
  let probes = List.filter (fun (goal : Goals.t) -> goal.clause.kind = Smoke_precondition) probes in
  let probed = List.map (report ~owner) (probe settings ~proved:[] probes) in
  { (solve_again settings ~owner earlier goals) with probes = probed }

let of_lemma_again options lemma withheld earlier settings =
  Demotion.of_lemmas withheld;
  solve_again settings ~owner:"" earlier (Goals.of_lemma options lemma)
