open Cil_types

type t =
  | Witnesses of (string * Failing_input.t) list
  | Names of (string * (string * string) list) list
  | Without_precondition of string list
  | Precondition_sketch of string * string
  | Fix of string * Repair.t

type failure = { kf : kernel_function; result : Proof_result.t; mutable models : (string * string) list list }

let most_searched = 32
let most_repaired = 4
let fuel = 400_000

(* Of processor time, provers included: for all of one explanation, and until a better fix is no longer sought. *)
let seconds = 8.
let seconds_to_improve = 2.
let in_fork compute = Result.value (Worker.compute compute) ~default:[]

let inferred kf ~under ~restated ~from_start =
  in_fork @@ fun () ->
  Repair.apply under;
  let change = function
    | owner, Proposal.Clause { kind; acsl; loop } -> Some (Repair.annotation owner ?loop kind acsl)
    | _ -> None
  in
  List.filter_map change (Proposal.lacking kf ~restated ~seconds:2. ~starts_program:from_start)

let constants kf ~from_start =
  let could_be v =
    v.vglob && (not (Compat.is_const v.vtype)) && (not (Place.in_libc v.vdecl)) && Unchanged_globals.keeps_its_value v
  in
  if from_start then []
  else List.map (fun v -> Repair.Constant v.vname) (List.filter could_be (Uses.of_functions [ kf ]).variables)

(* The first source whose changes close every goal, or else the one that closes most. *)
let best (bench : Repair.bench) sources =
  let wanted = List.length (Proof_result.open_goals bench.earlier) in
  let count = Option.fold ~none:(-1) ~some:(fun (repair : Repair.t) -> List.length repair.closes) in
  let next (found, tried) source =
    if count found = wanted || (tried <> [] && not (bench.has_time ())) then (found, tried)
    else
      match source () with
      | changes when changes = [] || List.mem changes tried -> (found, tried)
      | changes ->
        let repair = Repair.attempt bench changes in
        ((if count repair > count found then repair else found), changes :: tried)
  in
  fst (List.fold_left next (None, []) sources)

let repair (bench : Repair.bench) ~is_wrong ~needs_requires ~from_start =
  let kf = bench.kf and goals = Proof_result.open_goals bench.earlier in
  let with_runs ~under guess =
    in_fork @@ fun () ->
    Repair.apply under;
    Failing_input.prepare bench.options kf;
    guess (Trial_runs.create kf (Trial_runs.usual ~from_start))
  in
  let requires trials = List.map (Repair.annotation kf Requires) (Requires_guesses.find trials kf goals) in
  let under = if needs_requires then with_runs ~under:[] requires else [] in
  let callees = List.filter (fun callee -> callee != kf && Funcs.is_user_code callee) (Calls.callees kf) in
  let contracted, bare = List.partition Written_spec.has_contract callees and has_loops = Stmts.loops kf <> [] in
  let is_bare loop = not (Written_spec.loop_clauses loop).has_assigns in
  let provided test source =
    if test then [ (fun () -> match source () with [] -> [] | more -> under @ more) ] else []
  in
  if is_wrong && under = [] then None
  else
    best bench
      ((if List.exists is_bare (Stmts.loops kf) || bare <> [] then [] else [ (fun () -> under) ])
       @ provided (not is_wrong) (fun () -> constants kf ~from_start)
       @ provided (has_loops || bare <> []) (fun () -> inferred kf ~under ~restated:[] ~from_start)
       @ provided has_loops (fun () -> with_runs ~under (fun trials -> Loop_guesses.find trials kf))
       @ provided (contracted <> [] && not is_wrong) (fun () -> inferred kf ~under ~restated:contracted ~from_start))

let explain (wp : Plan.wp) (settings : Solver.settings) ~from_start ~repairs ~has_open_loop ~on_found failure () =
  let { kf; result; models } = failure in
  let before = Process_tree.seconds (Unix.getpid ()) in
  let has_time () = Process_tree.seconds (Unix.getpid ()) -. before < seconds_to_improve in
  let goals = Proof_result.open_goals result in
  let witnesses = if goals = [] then [] else in_fork (fun () -> Witness_search.of_goals wp kf goals ~models) in
  let endless = if has_open_loop then in_fork (fun () -> Witness_search.of_loops kf) else [] in
  if witnesses @ endless <> [] then on_found (Witnesses (witnesses @ endless));
  if goals <> [] && Witness_search.lacks_precondition kf then
    List.iter
      (fun acsl -> on_found (Precondition_sketch (Funcs.name kf, acsl)))
      (in_fork (fun () -> Option.to_list (Precondition_sketch.of_function kf)));
  let needs_requires = witnesses <> [] || (goals <> [] && Witness_search.lacks_precondition kf) in
  let settings = { settings with postpones = true; progress = (fun ~proved:_ ~total:_ -> ()) } in
  let bench : Repair.bench =
    { kf; options = { wp.goals with smoke = false }; settings; earlier = result; has_time }
  in
  if repairs then
    Option.iter
      (fun found -> on_found (Fix (Funcs.name kf, found)))
      (repair bench ~is_wrong:(witnesses <> []) ~needs_requires ~from_start)

let start (plan : Plan.t) (run : Run.t) settings failures ~findings ~on_found =
  let lacks_variant (finding : Finding.t) = finding.kind = Loop_without_variant in
  let has_open_loop kf = List.exists lacks_variant (Option.value (List.assq_opt kf findings) ~default:[]) in
  let failed kf =
    List.find_opt (fun failure -> failure.kf == kf) failures
    |> Option.to_list
    |> List.filter (fun { result; _ } -> Proof_result.open_goals result <> [] || has_open_loop kf)
  in
  let queue (wp : Plan.wp) position failure =
    let from_start = Program_start.is_one failure.kf
    and repairs = position < most_repaired && not (Funcs.is_generated failure.kf) in
    Worker_pool.add run.pool ~seconds
      (explain wp settings ~from_start ~repairs
         ~has_open_loop:(plan.termination && has_open_loop failure.kf)
         ~on_found failure)
      ~on_result:ignore
  in
  let failures = List.concat_map failed run.scope.functions in
  let is_bare { kf; _ } = if Witness_search.lacks_precondition kf then Some (Funcs.name kf) else None in
  on_found (Without_precondition (List.filter_map is_bare failures));
  Option.iter (fun wp -> List.iteri (queue wp) (Basics.take most_searched failures)) plan.wp

let of_properties (run : Run.t) properties failures ~refuted ~on_found =
  let labels { result; _ } =
    List.filter_map (fun (goal : Proof_result.goal) -> goal.clause.label) (Proof_result.open_goals result)
  in
  let failed = refuted @ List.concat_map labels failures in
  let queue (property : High_level.property) =
    let on_result = Result.iter (fun found -> on_found (Witnesses found)) in
    Worker_pool.add run.pool ~seconds (fun () -> Property_witness.search property ~fuel) ~on_result
  in
  List.iter queue (List.filter (fun (property : High_level.property) -> List.mem property.name failed) properties)
