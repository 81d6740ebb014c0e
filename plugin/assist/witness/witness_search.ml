open Cil_types

let fuel = 400_000
let most_callers = 4

let lacks_precondition kf =
  let is_pointer v = match Compat.shape v.vtype with Ptr _ -> true | _ -> false in
  Funcs.preconditions kf == [] && List.exists is_pointer (Kernel_function.get_formals kf)

let trials_of kf =
  let usual = Trial_runs.usual ~from_start:(Program_start.is_one kf) in
  Trial_runs.create kf { usual with is_well_formed = lacks_precondition kf }

(* A helper with no precondition owes nothing to inputs that its callers never give. *)
let is_start kf = Funcs.is_exposed kf || Funcs.preconditions kf != []

let starts kf =
  let reaches caller = caller != kf && List.memq kf (Calls.closure [ caller ]) in
  match if is_start kf then [] else List.filter reaches (Funcs.user_code ()) with
  | [] -> [ kf ]
  | callers -> Basics.take most_callers (List.filter is_start callers)

let started_in start kf (found : Failing_input.t) =
  if start == kf || found.remark <> None then found
  else
    {
      found with
      remark = Some (Printf.sprintf "It fails when %s is called with the witness: mend the code." (Funcs.name start));
    }

let of_goals ({ goals = options; provers } : Plan.wp) kf goals ~models =
  let starts = starts kf and solver = Bit_vectors.solver provers.names in
  let from found start =
    let left = List.filter (fun (goal : Proof_result.goal) -> not (List.mem_assoc goal.id found)) goals in
    let watch = { Interpreter.heedless with callees_too = start != kf } and fuel = fuel / List.length starts in
    let models = if start == kf then models else [] in
    let search () = Failing_input.search ?solver (trials_of start) watch start left ~models ~fuel in
    if left = [] then found else found @ List.map (fun (id, it) -> (id, started_in start kf it)) (search ())
  in
  Failing_input.prepare options kf;
  List.fold_left from [] starts

let of_loops kf =
  let of_start start =
    let trials = trials_of start and found = ref None in
    let is_endless (breach : Run_state.breach) =
      breach.owner == kf && match breach.broken with Fault alarm -> alarm = Termination | Clause _ -> false
    in
    let on_run run =
      if Option.fold ~none:false ~some:is_endless (Failing_run.first_breach run) then found := Some run;
      Option.is_some !found
    in
    Trial_runs.explore trials Interpreter.heedless ~fuel:(fuel / 2) ~on_run;
    Option.bind !found (Failing_run.confirm trials Interpreter.heedless start)
  in
  let keyed (it : Failing_run.t) =
    let line = Option.fold ~none:0 ~some:(fun (place : Place.t) -> place.line) it.place in
    let remark = Printf.sprintf "When %s is called with the witness, %s." it.entry it.message in
    (Printf.sprintf "%s@%d" it.owner line, { it.witness with remark = Some remark })
  in
  List.map keyed (Option.to_list (List.find_map of_start (starts kf)))

(* Only a run's first breach counts: a proof may assume what an earlier one breaks. *)
let refuted ?entry options kf goals =
  let found = Hashtbl.create 4 and watch = { Interpreter.heedless with callees_too = true } in
  let on_run run =
    let first = Option.fold ~none:[] ~some:(Failing_input.goals_of goals) (Failing_run.first_breach run) in
    List.iter (fun id -> Hashtbl.replace found id ()) first;
    Hashtbl.length found = List.length goals
  in
  Failing_input.prepare options kf;
  let from_start = Option.is_some entry || Program_start.is_one kf in
  let trials = Trial_runs.create (Option.value entry ~default:kf) (Trial_runs.usual ~from_start) in
  Trial_runs.explore trials watch ~fuel:(fuel / 10) ~on_run;
  List.of_seq (Hashtbl.to_seq_keys found)
