open Cil_types

(* How a property is decided, besides its instances. *)
type analysis =
  | Nothing_more
  | Skipped of string  (** the request leaves it out *)
  | By_wp of (Wire.t -> Outcome.t)
  | By_eva of kernel_function * (Wire.t -> Outcome.t)

type plan = { instances : Instance.t list; assumed_in : kernel_function list; analysis : analysis }
type property = { name : string; kind : string; loc : location; plan : (plan, string) result }

let only analysis = { instances = []; assumed_in = []; analysis }
let attempt work = try Ok (work ()) with Wire.Refused reason -> Error reason
let rebuild () = List.iter Stmts.rebuild_cfg (Funcs.user_code ())

let pervasive ~unique (declaration : Meta_syntax.property Declaration.t) =
  let name = unique declaration.content.name in
  let expand () =
    let instances = Fun.protect ~finally:rebuild (fun () -> Pervasive.expand ~name declaration) in
    let assumed_in = match declaration.content.context with Writing | Reading | Calling -> [] | _ -> Meta_syntax.target_functions declaration in
    { instances; assumed_in; analysis = Nothing_more }
  in
  { name; kind = "pervasive"; loc = declaration.loc; plan = attempt expand }

let solver_settings request wp =
  Solver.settings wp ~slots:(min 2 (Wire.get_int "workers" request)) (Proof_cache.of_json (Wire.member "cache" request))

let by_wp request ~name prove =
  match Wire.find "wp" request with
  | Some wp when (Goals.options wp).properties = [] || List.mem name (Goals.options wp).properties -> only (By_wp prove)
  | _ -> only (Skipped "WP was not asked to prove it")

let installed request scope ~unique property =
  let name = unique (Installed.name property) in
  let prove wp = Installed.prove ~wp (solver_settings request wp) scope property in
  { name; kind = Installed.kind property; loc = Installed.loc property; plan = Ok (by_wp request ~name prove) }

let relational request (scope : Scope_facts.t) ~frameless ~unique index (declaration : Relation_syntax.t Declaration.t) =
  let name = unique (Option.value declaration.content.name ~default:("relational_" ^ string_of_int (index + 1))) in
  let in_scope kf = List.memq kf scope.functions in
  let prove wp = Relational.prove (Goals.options wp) (solver_settings request wp) ~in_scope ~frameless declaration in
  let plan () =
    let callees = Relational.callees declaration in
    match List.find_opt (fun kf -> not (in_scope kf || (scope.is_whole && not (Funcs.is_user_code kf)))) callees with
    | _ when callees = [] -> only Nothing_more
    | Some kf -> only (Skipped (Funcs.name kf ^ " is outside the scope of this check"))
    | None -> by_wp request ~name prove
  in
  { name; kind = "relational"; loc = declaration.loc; plan = attempt plan }

let entry_point request =
  match Option.bind (Wire.find "eva" request) (Wire.find_string "entry") with
  | Some name -> Some (Funcs.find name)
  | None -> Option.bind (Funcs.find_opt "main") (fun main -> if Funcs.is_user_code main then Some main else None)

(* WP gets goals where contracts speak of states, and where there is no [main] for Eva to start from. *)
let typestates request (scope : Scope_facts.t) ~unique declarations =
  let resolve declaration =
    let name = unique (Machine.declared_name declaration) in
    (name, declaration.Declaration.loc, attempt (fun () -> Machine.resolve ~name declaration))
  in
  let resolved = List.map resolve declarations and entry = entry_point request in
  let machines = List.filter_map (fun (_, _, machine) -> Result.to_option machine) resolved in
  let for_wp = List.filter (fun machine -> State_logic.is_mentioned machines machine || Option.is_none entry) machines in
  let logics = List.map (fun machine -> (machine, State_logic.create machine)) for_wp in
  if logics <> [] then State_logic.translate (List.map snd logics);
  let plan machine =
    let logic = List.assq_opt machine logics in
    let has_promisers = Option.fold ~none:false ~some:(fun logic -> Typestate_goals.promisers machine logic <> []) logic in
    let instances = Option.fold ~none:[] ~some:(fun logic -> Fun.protect ~finally:rebuild (fun () -> Typestate_goals.expand machine logic)) logic in
    let analysis =
      match (entry, Wire.find "eva" request) with
      | Some entry, Some _ when List.memq entry scope.functions && not has_promisers -> By_eva (entry, fun eva -> Typestate_run.check eva ~entry machine)
      | _ when Option.is_some logic -> Nothing_more
      | Some entry, Some _ -> Skipped (Printf.sprintf "it is followed from %s, which is outside the scope of this check" (Funcs.name entry))
      | _ -> Skipped "Eva was not asked to follow it"
    in
    { instances; assumed_in = []; analysis }
  in
  List.map (fun (name, loc, machine) -> { name; kind = "typestate"; loc; plan = Result.bind machine (fun m -> attempt (fun () -> plan m)) }) resolved

let temporal request ~unique automaton =
  let file = Wire.get_string "file" automaton and text = Wire.get_string "text" automaton in
  let plan =
    match entry_point request with
    | Some entry -> Ok (only (By_eva (entry, fun eva -> Temporal.check eva ~entry ~file ~text)))
    | None -> Error "an automaton describes the runs of a whole program, and this one has no main: name its start with `entry`"
  in
  { name = unique (Filename.remove_extension (Filename.basename file)); kind = "temporal"; loc = Compat.unknown_loc; plan }

let declared property =
  let details =
    match property.plan with
    | Error reason -> [ ("error", Wire.string reason) ]
    | Ok { instances; assumed_in; analysis } ->
      let analysis =
        match analysis with
        | Nothing_more -> []
        | Skipped reason -> [ ("skipped", Wire.string reason) ]
        | By_wp _ -> [ ("has_analysis", Wire.bool true) ]
        | By_eva (entry, _) -> [ ("has_analysis", Wire.bool true); ("entry", Wire.string (Funcs.name entry)) ]
      in
      (("assumed_in", Wire.list (fun kf -> Wire.string (Funcs.name kf)) assumed_in) :: analysis) @ Instance.fields instances
  in
  Wire.obj ([ ("name", Wire.string property.name); ("kind", Wire.string property.kind); ("place", Place.json property.loc) ] @ details)

let planned = ref []

let plan_all request =
  let metas = Meta_syntax.properties () and relations = Relation_syntax.relations () and machines = Machine.declarations () in
  let automata = Option.to_list (Wire.find "automaton" request) and rank = Basics.counter () in
  let unique name = match rank name with 1 -> name | n -> Printf.sprintf "%s#%d" name n in
  let foreign = Installed.declared () in
  match (metas, relations, machines, automata, foreign) with
  | [], [], [], [], [] -> []
  | _ ->
    (* Later, the kernel invents frames for these. *)
    let frameless = Globals.Functions.fold (fun kf all -> if Funcs.is_user_code kf || Funcs.has_assigns kf then all else kf :: all) [] in
    List.iter Calls.make_direct (Funcs.user_code ());
    let scope = Scope_facts.of_request request in
    let metas = List.map (pervasive ~unique) metas in
    let relations = List.mapi (relational request scope ~frameless ~unique) relations in
    let machines = typestates request scope ~unique machines in
    (* The kernel keeps graphs of the functions as they were. *)
    Ast.mark_as_changed ();
    metas @ relations @ List.map (installed request scope ~unique) foreign @ machines @ List.map (temporal request ~unique) automata

let start request pool { name; plan; _ } =
  match plan with
  | Ok { analysis = By_wp prove; _ } -> Outcome.start pool ~name (fun () -> prove (Wire.member "wp" request))
  | Ok { analysis = By_eva (_, follow); _ } ->
    let eva = Option.value (Wire.find "eva" request) ~default:(Wire.obj [ ("seconds", Wire.int 300) ]) in
    Outcome.start pool ~seconds:(float (Wire.get_int "seconds" eva)) ~name (fun () -> follow eva)
  | _ -> ()

let () =
  Verify.before_analysis (fun request ->
      planned := plan_all request;
      if List.exists (function { plan = Ok { analysis = By_wp _; _ }; _ } -> true | _ -> false) !planned then Request.require_warm ();
      [ ("properties", Wire.list declared !planned) ]);
  Verify.beside_analysis (fun request pool -> List.iter (start request pool) !planned)
