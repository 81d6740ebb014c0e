open Cil_types

type tool =
  | Metacsl of { rivals : string list }  (** the other properties, whose instances are hypotheses *)
  | Rpp of { rank : int; formula : predicate }

type t = { name : string; loc : location; tool : tool }

let name property = property.name
let loc property = property.loc
let is_relational property = match property.tool with Metacsl _ -> false | Rpp _ -> true
let title = function Metacsl _ -> "MetAcsl" | Rpp _ -> "RPP"

let uses keyword =
  let use = function
    | Dextended ({ ext_name; ext_kind; _ }, _, loc) when ext_name = keyword -> Some (ext_kind, loc)
    | _ -> None
  in
  if Declaration.is_foreign keyword then List.filter_map use (Funcs.user_annotations ()) else []

(* MetAcsl keeps a property's name in the AST, and only a number for a macro. *)
let metas () =
  let named = function
    | Ext_terms [ { term_node = TConst (LStr name); _ } ], loc -> Some (name, loc)
    | Ext_id _, _ -> None
    | _, loc -> Some ("meta", loc)
  in
  let all = uses "meta" in
  (* Were every use a number, they could be properties in a form that we do not know. *)
  let found =
    match (List.filter_map named all, all) with
    | [], (_, loc) :: _ -> [ ("meta", loc) ]
    | found, _ -> Basics.unique_by fst found
  in
  List.map
    (fun (name, loc) -> { name; loc; tool = Metacsl { rivals = List.filter (( <> ) name) (List.map fst found) } })
    found

let relations () =
  let relation index (content, loc) =
    let formula = match content with Ext_preds [ p ] -> p | _ -> Logic_const.ptrue and rank = index + 1 in
    {
      name = Option.value (List.nth_opt formula.pred_name 0) ~default:("relational_" ^ string_of_int rank);
      loc;
      tool = Rpp { rank; formula };
    }
  in
  List.mapi relation (uses "relational")

let declared () = metas () @ relations ()

(* MetAcsl makes no instance for a call that is an initialiser. *)
let split_initialisers kf =
  let split stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Local_init (v, _, loc)), Some { callee = Direct f; args; _ } ->
      v.vdefined <- false;
      stmt.skind <- Instr (Compat.make_call ~loc (Some (Cil.var v)) f args)
    | _ -> ()
  in
  List.iter split (Funcs.statements kf)

(* Nor for what a callee with no body and no frame does. Its targets are not known here, so every such call counts. *)
let uncovered ~frameless kf =
  let of_site (stmt, callee) =
    let why = Funcs.name callee ^ " has no body and no `assigns`, and the installed MetAcsl makes no instance for it" in
    if List.memq callee frameless then Some (Instance.at kf stmt ("calls " ^ Funcs.name callee), why) else None
  in
  List.filter_map of_site (Calls.sites kf)

(* Without [-rpp-pro], RPP would also make each relation a hypothesis. *)
let expand tool =
  let projects () = Project.fold_on_projects (fun all project -> project :: all) [] in
  let before = projects () in
  List.iter
    (fun switch -> Dynamic.Parameter.Bool.on switch ())
    (match tool with Metacsl _ -> [ "-meta" ] | Rpp _ -> [ "-rpp"; "-rpp-pro" ]);
  Properties_compat.run_plugins ();
  match List.filter (fun project -> not (List.exists (Project.equal project) before)) (projects ()) with
  | [ made ] ->
    Project.set_current made;
    Model_extensions.on_load ()
  | made -> Refusal.refuse "the installed %s made %d projects, where one was expected" (title tool) (List.length made)

let open_goals settings goals =
  let outcomes = Advisor.solve settings (List.map (fun (goal : Goals.t) -> (goal.vc, infinity)) goals) in
  List.filter_map
    (fun (goal, (o : Attempts.outcome)) -> if o.status = Valid then None else Some goal)
    (List.combine goals outcomes)

(* The table of goals keeps those of earlier functions. *)
let goals_of options kf =
  let is_own (goal : Goals.t) =
    match Wp.Wpo.get_index goal.vc with Function (owner, _) -> owner == kf | _ -> false
  in
  List.filter is_own (Advisor.goals options kf)

(* Nobody calls [main], so an instance among its preconditions must hold of the initial state. *)
let assert_at_start names main =
  let is_instance clause =
    List.exists (fun name -> List.mem name names) (Basics.take 1 clause.ip_content.tp_statement.pred_name)
  in
  let clauses behavior =
    Annotations.fold_requires (fun emitter clause all -> (emitter, clause) :: all) main behavior.b_name []
  in
  let move (emitter, clause) =
    let p = clause.ip_content.tp_statement in
    Annotations.remove_requires emitter main clause;
    Clause.assert_as ~kind:Assert ~text:(Show.predicate p) ~loc:(Funcs.loc main) ~label:(List.hd p.pred_name) Assert
      main (Kernel_function.find_first_stmt main) p
  in
  List.iter move
    (List.filter
       (fun (_, clause) -> is_instance clause)
       (List.concat_map clauses (Compat.written_spec main).spec_behavior))

let prove_meta options settings ~in_scope ~name ~rivals : Outcome.t =
  let names = name :: rivals in
  List.iter (assert_at_start names) (List.filter (fun kf -> Funcs.name kf = "main") (Funcs.user_code ()));
  let is_admitted (clause : Clause.t) =
    clause.kind = Admit && List.exists (fun name -> clause.label = Some name) names
  in
  if
    List.exists
      (fun kf -> List.exists is_admitted (List.map Clause.describe (Clause.of_function kf)))
      (Funcs.user_code ())
  then Refusal.refuse "MetAcsl admits some instances, and that is not supported";
  let all =
    List.concat_map
      (fun kf -> List.map (fun goal -> (kf, goal)) (goals_of { options with Plan.properties = names } kf))
      (Funcs.user_code ())
  in
  let own, others = List.partition (fun (_, (goal : Goals.t)) -> goal.clause.label = Some name) all in
  let own, outside = List.partition (fun (kf, _) -> in_scope kf) own in
  let owners = Basics.unique_by Kernel_function.get_id (List.map fst own) in
  let failure (goal : Goals.t) =
    let owner = fst (List.find (fun (_, other) -> other == goal) own) in
    ({ Instance.owner; loc = goal.clause.loc; what = "has the instance " ^ goal.clause.text }, "WP did not prove it")
  in
  let failures = List.map failure (open_goals settings (List.map snd own)) in
  let assumed = List.filter (fun (kf, _) -> List.memq kf (Calls.closure owners)) others in
  (match if failures = [] then open_goals settings (List.map snd assumed) else [] with
   | [] -> ()
   | goal :: _ ->
     Refusal.refuse "its proof assumes the property %s, which is not proved"
       (Option.value goal.clause.label ~default:""));
  {
    Outcome.empty with
    instances = List.length own;
    failures;
    vacuous = (if own = [] && outside = [] then Some "it has no instance" else None);
    unchecked = (if outside = [] then None else Some "it has instances outside the scope of this check");
    bodies = owners;
    contracts = List.concat_map Calls.callees owners;
  }

let related formula =
  let names = ref [] in
  Formula.iter formula ~term:(fun t ->
      match t.term_node with
      | Tapp ({ l_var_info = v; _ }, _, _) | TLval (TVar v, _) -> names := v.lv_name :: !names
      | _ -> ());
  match List.filter_map Funcs.find_opt (List.sort_uniq compare !names) with
  | [] -> Funcs.user_code ()
  | found -> found

let prove_relation options settings ~callees ~rank ~loc : Outcome.t =
  let wrapper =
    match Funcs.find_opt ("relational_wrapper_" ^ string_of_int rank) with
    | Some wrapper -> wrapper
    | None -> Refusal.refuse "the installed RPP made no function for it"
  in
  let claim = function
    | stmt, { annot_content = AAssert (_, { tp_statement = p; _ }); _ } when List.mem "Rpp" p.pred_name ->
      Some (stmt, p)
    | _ -> None
  in
  let claims = List.filter_map claim (Funcs.code_annotations wrapper) in
  if claims = [] then Refusal.refuse "the installed RPP made no goal for it";
  Funcs.mark_generated wrapper;
  List.iter
    (fun (stmt, p) ->
       Clause.assert_as ~kind:Relation_premise ~text:"premise" Check wrapper stmt (Relational.without_conclusion p))
    claims;
  let goals = goals_of { options with Plan.properties = [ "-terminates"; "-exits"; "-no_exit" ] } wrapper in
  let premises, goals = List.partition (fun (goal : Goals.t) -> goal.clause.kind = Relation_premise) goals in
  let failure (goal : Goals.t) =
    ({ Instance.owner = List.hd callees; loc; what = goal.clause.text }, "WP did not prove it")
  in
  let is_valid (outcome : Attempts.outcome) = outcome.status = Valid in
  let is_vacuous =
    List.for_all is_valid
      (Advisor.solve settings (List.map (fun (goal : Goals.t) -> (goal.vc, Tunables.first_stage_seconds)) premises))
  in
  {
    Outcome.empty with
    instances = 1;
    failures = List.map failure (open_goals settings goals);
    vacuous = (if is_vacuous then Some "no values meet its premise and the preconditions of its calls" else None);
    bodies = List.filter Funcs.is_user_code callees;
    contracts = callees;
  }

let prove (options : Plan.goals) settings (scope : Scope.t) ~frameless { name; loc; tool } =
  let in_scope kf = List.exists (fun scoped -> Funcs.name scoped = Funcs.name kf) scope.functions in
  let start () =
    expand tool;
    let options = { options with rte = false; smoke = false } in
    Goals.configure options;
    options
  in
  let outcome : Outcome.t =
    match tool with
    | Metacsl { rivals } ->
      let gaps = List.concat_map (uncovered ~frameless) scope.functions in
      List.iter split_initialisers (Funcs.user_code ());
      Ast.mark_as_changed ();
      let outcome = prove_meta (start ()) settings ~in_scope ~name ~rivals in
      { outcome with failures = outcome.failures @ gaps }
    | Rpp { rank; formula } -> (
        let callees = related formula in
        match List.find_opt (fun kf -> Funcs.is_user_code kf && not (in_scope kf)) callees with
        | Some kf -> { Outcome.empty with unchecked = Some (Funcs.name kf ^ " is outside the scope of this check") }
        | None -> prove_relation (start ()) settings ~callees ~rank ~loc)
  in
  { outcome with note = Some ("the installed " ^ title tool ^ " expanded it") }
