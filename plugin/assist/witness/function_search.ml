let most_failures = 8

let functions (plan : Plan.t) =
  let named = List.filter_map Funcs.find_opt plan.functions in
  List.filter Funcs.is_user_code
    (if plan.functions = [] then Funcs.user_code () else if plan.with_callees then Calls.closure named else named)

let is_start =
  let called = lazy (List.concat_map Calls.callees (Funcs.user_code ())) in
  fun kf ->
    Witness_search.is_start kf
    || not (List.memq kf (Lazy.force called) || Unchanged_globals.addresses_of (Kernel_function.get_vi kf) != [])

let options (plan : Plan.t) kf ~fuel_of_a_run : Trial_runs.options =
  {
    (Trial_runs.usual ~from_start:(Program_start.is_one kf)) with
    is_well_formed = Witness_search.lacks_precondition kf;
    strict_unsigned = plan.strict_unsigned;
    termination = plan.termination;
    fuel_of_a_run;
  }

let trials kf options = Trial_runs.requiring (Trial_runs.create kf options) (Pervasive_runs.assumed kf)

(* The operands' other order gets a fifth of the fuel. *)
let search kf (options : Trial_runs.options) ~fuel ~enough =
  let written = trials kf options and other = trials kf { options with reverses_operands = true } in
  let failures =
    match Failure_search.concretely written kf ~fuel ~enough with
    | [] when Failure_search.has_open_order kf -> Failure_search.concretely other kf ~fuel:(fuel / 5) ~enough
    | found -> found
  in
  (failures, [ written; other ])

let gathered plan search_of : Run_result.t =
  Entry_state.choose plan;
  let found =
    List.map (fun kf -> (kf, search_of kf)) (if Pervasive_runs.are_blind () then [] else functions plan)
  in
  let count = List.fold_left (fun sum it -> sum + Trial_runs.runs it) 0 in
  let preconditions = List.concat_map (fun (kf, (_, trials)) -> Run_result.preconditions kf trials) found in
  (* Last, as the expansion rewrites the functions. *)
  let relations = if Relation_syntax.relations () == [] then [] else High_level.expand plan in
  {
    Run_result.nothing with
    failures =
      List.concat_map (fun (_, (failures, _)) -> failures) found
      @ List.concat_map (Property_witness.contradictions ~fuel:20_000) relations;
    runs = List.map (fun (kf, (_, trials)) -> (Funcs.name kf, count trials)) found;
    preconditions;
  }

let cross_check plan ~inferred =
  let fuel = max 2_000 (min 12_000 (1_000_000 / max 1 (List.length (functions plan)))) in
  let judged is_allowed = List.map (fun (it : Failing_run.t) -> { it with is_allowed }) in
  gathered plan @@ fun kf ->
  let usual = options plan kf ~fuel_of_a_run:(fuel / 2) and is_inferred = List.mem (Funcs.name kf) inferred in
  match search kf { usual with is_well_formed = usual.is_well_formed || is_inferred } ~fuel:(fuel / 2) ~enough:1 with
  | [], tried when not is_inferred ->
    let failures, more =
      search kf { usual with is_well_formed = false; aliases_globals = true } ~fuel:(fuel / 2) ~enough:1
    in
    (judged false failures, tried @ more)
  | failures, tried -> (judged (is_start kf) failures, tried)

let thoroughly plan ~solver =
  let fuel = max 20_000 (min 300_000 (5_000_000 / max 1 (List.length (functions plan)))) in
  gathered plan @@ fun kf ->
  let options = { (options plan kf ~fuel_of_a_run:(fuel / 4)) with aliases_globals = true } in
  match ((if is_start kf then search kf options ~fuel ~enough:most_failures else ([], [])), solver) with
  | ([], tried), Some solver when is_start kf -> (
      let trials = trials kf options in
      match Trial_runs.all_at_once trials Failure_search.watch solver Exhaustion.glance ~is_wanted:(fun _ -> true) with
      | Fails choices -> (Failure_search.of_choices trials kf choices, trials :: tried)
      | Complete | Partial _ -> ([], tried))
  | found, _ -> found
