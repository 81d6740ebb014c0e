open Cil_types

type analysis =
  | Nothing_more
  | Assumed of string
  | Skipped of string
  | By_wp of (Solver.settings -> Outcome.t)
  | By_eva of kernel_function * (Plan.tuning -> Outcome.t)

type subject = Unrunnable | Relation of (unit -> kernel_function) | Machine of Machine.t * kernel_function option
type plan = { instances : Instance.t list; assumed_in : kernel_function list; analysis : analysis; subject : subject }
type kind = Pervasive | Relational | Typestate | Temporal
type property = { name : string; kind : kind; loc : location; plan : (plan, string) result }

let only analysis = { instances = []; assumed_in = []; analysis; subject = Unrunnable }
let attempt work = try Ok (work ()) with Refusal.Refused reason -> Error reason
let rebuild () = List.iter Stmts.rebuild_cfg (Funcs.user_code ())

let pervasive ~unique (declaration : Meta_syntax.property Declaration.t) =
  let name = unique declaration.content.name in
  let expand () =
    let targets = Meta_syntax.target_functions declaration in
    let assumed_in = match declaration.content.context with Writing | Reading | Calling -> [] | _ -> targets in
    if declaration.content.is_axiom then begin
      Pervasive.assume declaration;
      { (only (Assumed (Meta_syntax.describe declaration))) with assumed_in }
    end
    else
      let instances = Fun.protect ~finally:rebuild (fun () -> Pervasive.expand ~name declaration) in
      { (only Nothing_more) with instances; assumed_in }
  in
  { name; kind = Pervasive; loc = declaration.loc; plan = attempt expand }

let by_wp (request : Plan.t) ~name prove =
  match request.wp with
  | Some { goals; _ } when goals.properties = [] || List.mem name goals.properties -> only (By_wp (prove goals))
  | _ -> only (Skipped "WP was not asked to prove it")

let installed request scope ~frameless ~unique property =
  let name = unique (Installed.name property)
  and prove options settings = Installed.prove options settings scope ~frameless property in
  let kind = if Installed.is_relational property then Relational else Pervasive in
  { name; kind; loc = Installed.loc property; plan = Ok (by_wp request ~name prove) }

(* From an entry point, a function's own claims are shown only for the calls that occur. A relation needs them all. *)
let for_all_inputs options (settings : Solver.settings) ~loc (outcome : Outcome.t) =
  let open_claim kf =
    let options = { options with Plan.smoke = false } and shared = Proof_cache.for_one_run () in
    let prove () = Proof.of_function Advisor.advice options settings ~shared ~hopeless:[] ~earlier:[] kf in
    Proof_result.open_goals (Refusal.unless_error (Worker.compute prove))
    |> List.find_opt (fun (goal : Proof_result.goal) -> not (Program_run.is_about_ending goal.clause.kind))
    |> Option.map (fun (goal : Proof_result.goal) ->
        ( { Instance.owner = kf; loc; what = goal.clause.text },
          "its proof assumes this of " ^ Funcs.name kf ^ ", which is not proved for every input" ))
  in
  let used = List.filter Funcs.is_user_code (Calls.closure (outcome.bodies @ outcome.contracts)) in
  { outcome with failures = outcome.failures @ List.filter_map open_claim used; bodies = []; contracts = [] }

let relational (request : Plan.t) (scope : Scope.t) ~frameless ~unique index
    (declaration : Relation_syntax.t Declaration.t) =
  let name = unique (Option.value declaration.content.name ~default:("relational_" ^ string_of_int (index + 1))) in
  let in_scope kf = List.memq kf scope.functions in
  let prove options settings =
    let outcome = Relational.prove options settings ~in_scope ~frameless declaration in
    if request.from_entry then for_all_inputs options settings ~loc:declaration.loc outcome else outcome
  in
  let plan () =
    let callees = Relational.callees declaration in
    match List.find_opt (fun kf -> not (in_scope kf || (scope.is_whole && not (Funcs.is_user_code kf)))) callees with
    | _ when callees = [] -> only Nothing_more
    | Some kf -> only (Skipped (Funcs.name kf ^ " is outside the scope of this check"))
    | None ->
      {
        (by_wp request ~name prove) with
        subject = Relation (fun () -> Relational.runnable ~in_scope ~frameless declaration);
      }
  in
  { name; kind = Relational; loc = declaration.loc; plan = attempt plan }

let entry_point (request : Plan.t) =
  match Option.bind request.eva (fun eva -> eva.entry) with
  | Some name -> Some (Funcs.find name)
  | None -> Option.bind (Funcs.find_opt "main") (fun main -> if Funcs.is_user_code main then Some main else None)

(* WP gets goals where contracts speak of states, and where there is no [main] for Eva to start from. *)
let typestates (request : Plan.t) (scope : Scope.t) ~unique declarations =
  let resolve declaration =
    let name = unique (Machine.declared_name declaration) in
    (name, declaration.Declaration.loc, attempt (fun () -> Machine.resolve ~name declaration))
  in
  let resolved = List.map resolve declarations and entry = entry_point request in
  let machines = List.filter_map (fun (_, _, machine) -> Result.to_option machine) resolved in
  let for_wp =
    List.filter (fun machine -> State_logic.is_mentioned machines machine || Option.is_none entry) machines
  in
  let logics = List.map (fun machine -> (machine, State_logic.create machine)) for_wp in
  if logics <> [] then State_logic.translate (List.map snd logics);
  let plan machine =
    let logic = List.assq_opt machine logics in
    let has_promisers =
      Option.fold ~none:false ~some:(fun logic -> Typestate_goals.promisers machine logic <> []) logic
    in
    let instances =
      Option.fold ~none:[]
        ~some:(fun logic -> Fun.protect ~finally:rebuild (fun () -> Typestate_goals.expand machine logic))
        logic
    in
    let analysis =
      match (entry, request.eva) with
      | Some entry, Some _ when List.memq entry scope.functions && not has_promisers ->
        By_eva (entry, fun tuning -> Typestate_run.check tuning ~entry machine)
      | _ when Option.is_some logic -> Nothing_more
      | Some entry, Some _ ->
        Skipped (Printf.sprintf "it is followed from %s, which is outside the scope of this check" (Funcs.name entry))
      | _ -> Skipped "Eva was not asked to follow it"
    in
    { instances; assumed_in = []; analysis; subject = Machine (machine, entry) }
  in
  List.map
    (fun (name, loc, machine) ->
       { name; kind = Typestate; loc; plan = Result.bind machine (fun m -> attempt (fun () -> plan m)) })
    resolved

let temporal request ~unique ({ file; text } : Plan.automaton) =
  let plan =
    match entry_point request with
    | Some entry -> Ok (only (By_eva (entry, fun tuning -> Temporal.check tuning ~entry ~file ~text)))
    | None ->
      Error
        "an automaton describes the runs of a whole program, and this one has no main: name its start with `entry`"
  in
  {
    name = unique (Filename.remove_extension (Filename.basename file));
    kind = Temporal;
    loc = Compat.unknown_loc;
    plan;
  }

let expand (request : Plan.t) =
  let metas = Meta_syntax.properties ()
  and relations = Relation_syntax.relations ()
  and machines = Machine.declarations () in
  let automata = Option.to_list request.automaton and rank = Basics.counter () in
  let unique name = match rank name with 1 -> name | n -> Printf.sprintf "%s#%d" name n in
  let foreign = Installed.declared () in
  match (metas, relations, machines, automata, foreign) with
  | [], [], [], [], [] -> []
  | _ ->
    (* Later, the kernel invents frames for these. *)
    let frameless =
      Globals.Functions.fold
        (fun kf all -> if Funcs.is_user_code kf || Funcs.has_assigns kf then all else kf :: all)
        []
    in
    let guess = if request.from_entry then None else Some Likely_targets.of_pointer in
    List.iter (Calls.make_direct ?guess) (Funcs.user_code ());
    let scope = Scope.of_plan request in
    let metas = List.map (pervasive ~unique) metas in
    let relations = List.mapi (relational request scope ~frameless ~unique) relations in
    let machines = typestates request scope ~unique machines in
    (* The kernel keeps graphs of the functions as they were. *)
    Ast.mark_as_changed ();
    metas @ relations
    @ List.map (installed request scope ~frameless ~unique) foreign
    @ machines
    @ List.map (temporal request ~unique) automata

let needs_provers property = match property.plan with Ok { analysis = By_wp _; _ } -> true | _ -> false

let start (request : Plan.t) (run : Run.t) ~on_outcome { name; plan; _ } =
  let queue ?seconds analyse =
    Worker_pool.add run.pool ?seconds (fun () -> Outcome.report (analyse ())) ~on_result:(on_outcome name)
  in
  match (plan, request.wp, request.eva) with
  | Ok { analysis = By_wp prove; _ }, Some wp, _ ->
    queue (fun () -> prove (Solver.settings wp.provers ~slots:(min 2 run.workers) run.cache))
  | Ok { analysis = By_eva (_, follow); _ }, _, Some eva -> queue ~seconds:eva.seconds (fun () -> follow eva.tuning)
  | Ok { analysis = By_eva (_, follow); _ }, _, None -> queue ~seconds:300. (fun () -> follow Plan.untuned)
  | _ -> ()
