open Cil_types

type t = {
  failures : Failing_run.t list;
  runs : (string * int) list;
  exhausted : string list option;
  explored : string option;
}

let watch = { Interpreter.heedless with callees_too = true; libc_too = false }
let most_failures = 8
let nothing = { failures = []; runs = []; exhausted = None; explored = None }

let failures_of trials kf ~fuel ~enough =
  let found = ref [] in
  let on_run run =
    let keep breach =
      if not (List.mem_assoc (Failing_run.identity breach) !found) then
        found := (Failing_run.identity breach, run) :: !found
    in
    Option.iter keep (Failing_run.first_breach run);
    List.length !found >= enough
  in
  Trial_runs.explore trials watch ~fuel ~on_run;
  List.filter_map (fun (_, run) -> Failing_run.confirm trials watch kf run) (List.rev !found)

let cross_check (plan : Plan.t) ~inferred =
  let named = List.filter_map Funcs.find_opt plan.functions in
  let functions =
    if plan.functions = [] then Funcs.user_code () else if plan.with_callees then Calls.closure named else named
  in
  let functions = List.filter Funcs.is_user_code functions in
  let fuel = max 2_000 (min 12_000 (1_000_000 / max 1 (List.length functions))) in
  let of_function kf =
    let usual = Trial_runs.usual ~from_start:(Entry_state.starts_program kf) in
    let is_well_formed = List.mem (Funcs.name kf) inferred in
    let options =
      {
        usual with
        is_well_formed;
        strict_unsigned = plan.strict_unsigned;
        termination = plan.termination;
        fuel_of_a_run = fuel / 2;
      }
    in
    let trials = Trial_runs.create kf options in
    let failures = failures_of trials kf ~fuel ~enough:1 in
    (failures, (Funcs.name kf, Trial_runs.runs trials))
  in
  let failures, runs = List.split (List.map of_function functions) in
  { nothing with failures = List.concat failures; runs }

(* C11 5.1.2.2.1p2. *)
let of_arguments kf =
  match Kernel_function.get_formals kf with
  | argc :: _
    when Funcs.name kf = "main" && Object_type.is_integer argc.vtype && List.memq argc (Walk.variables (Walk.body kf))
    ->
    let count = Logic_utils.numeric_coerce Linteger (Logic_const.tvar (Cil.cvar_to_lvar argc)) in
    [ Logic_const.prel (Rle, Logic_const.tinteger 0, count) ]
  | _ -> []

let from_entry (plan : Plan.t) kf ~fuel_of_a_run =
  let strict_unsigned = plan.strict_unsigned in
  let is_well_formed = Funcs.preconditions kf == [] in
  Trial_runs.requiring
    (Trial_runs.create kf
       { from_start = true; is_well_formed; termination = false; leaks = true; strict_unsigned; fuel_of_a_run })
    (of_arguments kf)

let blocks (plan : Plan.t) alarm = plan.strict_leaks || alarm <> Some Leaks.alarm

let is_wanted plan (breach : Run_state.breach) =
  blocks plan (match breach.broken with Fault alarm -> Some alarm | Clause _ -> None)

let is_settled plan found =
  found.exhausted <> None || List.exists (fun (it : Failing_run.t) -> blocks plan it.alarm) found.failures

let noting called = { watch with on_call = (fun _ kf _ -> Hashtbl.replace called (Funcs.name kf) kf) }

let names called =
  Some
    (Hashtbl.fold
       (fun name kf all -> if Funcs.is_libc kf || Input_functions.role kf = Some Failure then all else name :: all)
       called [])

(* One long run on the plainest inputs, and then many short ones. *)
let concretely plan kf ~fuel =
  let long = from_entry plan kf ~fuel_of_a_run:fuel and called = Hashtbl.create 16 in
  let first = Trial_runs.replay long (noting called) Given_inputs.Paths.empty in
  let plain =
    Option.to_list
      (Option.bind first (fun run ->
           Option.bind (Failing_run.first_breach run) (fun _ -> Failing_run.confirm long watch kf run)))
  in
  match first with
  | Some run when Given_inputs.slots run.inputs == [] ->
    let exhausted = if Exhaustion.is_the_only_one run ~is_wanted:(is_wanted plan) then names called else None in
    { nothing with failures = plain; runs = [ (Funcs.name kf, 1) ]; exhausted }
  | _ ->
    let short = from_entry plan kf ~fuel_of_a_run:(fuel / 10) in
    let others = failures_of short kf ~fuel:(fuel / 2) ~enough:most_failures in
    let failures =
      Basics.unique_by (fun (it : Failing_run.t) -> (it.owner, it.stmt_id, it.alarm, it.text)) (plain @ others)
    in
    { nothing with failures; runs = [ (Funcs.name kf, Trial_runs.runs short + 1) ] }

let budgets : Exhaustion.budget list =
  List.map
    (fun (unwinding, fuel) -> { Exhaustion.unwinding; fuel; seconds = 4. })
    [ (4, 300_000); (20, 600_000); (70, 1_000_000); (300, 1_000_000) ]

let symbolically plan kf prover =
  let rec deepen explored = function
    | [] -> { nothing with explored }
    | (budget : Exhaustion.budget) :: deeper -> (
        let trials = from_entry plan kf ~fuel_of_a_run:(2 * budget.fuel) and called = Hashtbl.create 16 in
        let so_far =
          Printf.sprintf "no failure with up to %d turns of each loop that depends on the inputs" budget.unwinding
        in
        match Trial_runs.all_at_once trials (noting called) prover budget ~is_wanted:(is_wanted plan) with
        | Complete -> { nothing with exhausted = names called }
        | Partial why when why = Loop_watch.cut -> deepen (Some so_far) deeper
        | Partial why when why = Exhaustion.undecided || why = Run_state.no_steps_left -> { nothing with explored }
        | Partial why -> { nothing with explored = Some ("no failure, but the search left out " ^ why) }
        | Fails choices ->
          let confirm run =
            Option.bind (Failing_run.first_breach run) (fun _ -> Failing_run.confirm trials watch kf run)
          in
          { nothing with failures = Option.to_list (Option.bind (Trial_runs.replay trials watch choices) confirm) })
  in
  deepen None budgets

let entry_of (plan : Plan.t) = Program_stage.entry (Option.get plan.eva)

let briefly (plan : Plan.t) ~inferred =
  Entry_state.choose plan;
  if plan.from_entry then concretely plan (entry_of plan) ~fuel:150_000 else cross_check plan ~inferred

let thoroughly (plan : Plan.t) =
  let kf = entry_of plan in
  let found = concretely plan kf ~fuel:2_000_000 in
  let of_runs = Some (Printf.sprintf "no failure in %d runs" (List.assoc (Funcs.name kf) found.runs)) in
  match Bit_vectors.solver (Option.fold ~none:[] ~some:(fun (wp : Plan.wp) -> wp.provers.names) plan.wp) with
  | _ when is_settled plan found -> found
  | None -> { found with explored = of_runs }
  | Some prover ->
    let deeper = symbolically plan kf prover in
    {
      deeper with
      failures = deeper.failures @ found.failures;
      runs = found.runs;
      explored = (if deeper.explored = None && deeper.failures == [] then of_runs else deeper.explored);
    }
