let most_failures = 8
let trials kf options = Trial_runs.requiring (Trial_runs.create kf options) (Exhaustive_run.of_arguments kf)

let options (plan : Plan.t) kf : Trial_runs.options =
  {
    (Trial_runs.usual ~from_start:true) with
    is_well_formed = Funcs.preconditions kf == [];
    termination = false;
    leaks = true;
    strict_unsigned = plan.strict_unsigned;
  }

let blocking plan (found : Run_result.t) =
  List.filter (fun (it : Failing_run.t) -> Exhaustive_run.blocks plan it.alarm) found.failures

let is_unwritten_read (it : Failing_run.t) = it.alarm = Some Initialisation

let is_settled plan (found : Run_result.t) =
  found.exhausted <> None || not (List.for_all is_unwritten_read (blocking plan found))

(* One long run on the plainest inputs, and then many short ones. *)
let concretely plan kf (options : Trial_runs.options) ~fuel : Run_result.t =
  let long = trials kf { options with fuel_of_a_run = fuel } in
  let first = Trial_runs.replay long Failure_search.watch Given_inputs.Paths.empty in
  let plain = Option.fold ~none:[] ~some:(Failure_search.confirm long kf) first in
  let result failures ~runs tried =
    let preconditions = Run_result.preconditions kf tried in
    { Run_result.nothing with failures; runs = [ (Funcs.name kf, runs) ]; preconditions }
  in
  match first with
  | Some run when Given_inputs.slots run.inputs == [] ->
    let is_whole = run.gaps == [] && not (List.exists (Exhaustive_run.is_blocking plan) run.breaches) in
    let is_as_written = not (options.reverses_operands || options.draws_unwritten) in
    let exhausted = if is_whole && is_as_written then Exhaustive_run.concretely plan kf ~fuel else None in
    { (result plain ~runs:1 [ long ]) with exhausted }
  | _ ->
    let short = trials kf { options with fuel_of_a_run = fuel / 10 } in
    let failures = plain @ Failure_search.concretely short kf ~fuel:(fuel / 2) ~enough:most_failures in
    result failures ~runs:(Trial_runs.runs short + 1) [ long; short ]

let budgets : Exhaustion.budget list =
  List.map
    (fun (unwinding, fuel) -> { Exhaustion.unwinding; fuel; seconds = 4. })
    [ (4, 300_000); (20, 600_000); (70, 1_000_000); (300, 1_000_000) ]

(* The run that makes a proof is a search too, but knows nothing of pervasive properties or of unwritten cells. *)
let all_at_once plan kf trials prover budget =
  let prove () = Exhaustive_run.symbolically plan kf prover budget in
  let draws_unwritten = (Trial_runs.options trials).draws_unwritten in
  if Meta_syntax.properties () == [] && not draws_unwritten then prove ()
  else
    match
      Trial_runs.all_at_once trials Failure_search.watch prover budget ~is_wanted:(Exhaustive_run.is_blocking plan)
    with
    | Complete when not draws_unwritten -> prove ()
    | outcome -> (outcome, None)

let symbolically plan kf (options : Trial_runs.options) prover : Run_result.t =
  let nothing = Run_result.nothing in
  let rec deepen explored = function
    | [] -> { nothing with explored }
    | (budget : Exhaustion.budget) :: deeper -> (
        let trials = trials kf { options with fuel_of_a_run = 2 * budget.fuel } in
        let so_far =
          Printf.sprintf "no failure with up to %d turns of each loop that depends on the inputs" budget.unwinding
        in
        let outcome, exhausted = all_at_once plan kf trials prover budget in
        match outcome with
        | Complete -> { nothing with exhausted }
        | Partial why when why = Loop_watch.cut -> deepen (Some so_far) deeper
        | Partial why when why = Exhaustion.undecided || why = Run_state.no_steps_left -> { nothing with explored }
        | Partial why -> { nothing with explored = Some ("no failure, but the search left out " ^ why) }
        | Fails choices -> { nothing with failures = Failure_search.of_choices trials kf choices })
  in
  deepen None budgets

let with_failures (found : Run_result.t) = function
  | [] -> found
  | more -> { found with failures = found.failures @ more; exhausted = None }

let in_both_orders plan kf options ~fuel =
  let found = concretely plan kf options ~fuel in
  if blocking plan found != [] || not (Failure_search.has_open_order kf) then found
  else
    with_failures found
      (blocking plan (concretely plan kf { options with reverses_operands = true } ~fuel:(fuel / 4)))

let finished (found : Run_result.t) = { found with failures = Failure_search.distinct found.failures }
let briefly plan kf = finished (in_both_orders plan kf (options plan kf) ~fuel:150_000)

(* A harness may leave a buffer unwritten to stand for any input. That read is a fault, and must not hide an overrun. *)
let overruns_behind plan kf ~solver =
  let options = { (options plan kf) with draws_unwritten = true } in
  let overruns (found : Run_result.t) =
    List.filter
      (fun (it : Failing_run.t) -> List.mem it.alarm [ Some Mem_access; Some Index_bound; Some Member_bound ])
      found.failures
  in
  match (overruns (concretely plan kf options ~fuel:300_000), solver) with
  | [], Some solver -> overruns (symbolically plan kf options solver)
  | found, _ -> found

let thoroughly plan kf ~solver =
  let found = in_both_orders plan kf (options plan kf) ~fuel:2_000_000 in
  let of_runs = Some (Printf.sprintf "no failure in %d runs" (List.assoc (Funcs.name kf) found.runs)) in
  let found =
    match solver with
    | _ when found.exhausted <> None || blocking plan found != [] -> found
    | None -> { found with explored = of_runs }
    | Some solver ->
      let deeper = symbolically plan kf (options plan kf) solver in
      let explored = if deeper.explored = None && deeper.failures == [] then of_runs else deeper.explored in
      { found with failures = deeper.failures @ found.failures; exhausted = deeper.exhausted; explored }
  in
  let is_hidden = blocking plan found != [] && not (is_settled plan found) in
  finished (with_failures found (if is_hidden then overruns_behind plan kf ~solver else []))
