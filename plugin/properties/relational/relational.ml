open Cil_types

type composition = {
  declaration : Relation_syntax.t Declaration.t;
  definition : fundec;
  builder : Inliner.t;
  mutable variables : (string * logic_var) list;
  mutable labels : (string * logic_label) list;
  mutable newest_first : stmt list;
}

let callees (declaration : Relation_syntax.t Declaration.t) =
  let calls = declaration.content.pure_calls @ List.map snd declaration.content.calls in
  Basics.unique_by Kernel_function.get_id
    (List.map (fun (call : Relation_syntax.call) -> Declaration.func declaration call.callee) calls)

let emit c stmt = c.newest_first <- stmt :: c.newest_first

let typed work =
  try work () with Compat.Ill_typed error -> Refusal.refuse "the relation does not type: %s" (Basics.one_line error)

(* With the repairs and the refusals that any other annotation gets. *)
let predicate c ?(variables = []) tree =
  let refuse = Acsl_parse.refuse in
  let tree = Acsl_syntax.lexpr refuse tree and variables = variables @ c.variables in
  let p = typed (fun () -> Declaration.predicate c.declaration ~variables ~labels:c.labels tree) in
  let p = Cil.visitCilPredicate (Set_values.rewriter ()) p in
  List.iter (fun (loc, fault) -> refuse loc fault) (Acsl_terms.faults ~definition:false (Walk.predicate p));
  p

let input c name typ =
  let formals = c.definition.sformals in
  let is_taken = List.exists (fun v -> v.vname = name) formals in
  Cil.makeFormalVar c.definition (if is_taken then Printf.sprintf "%s_%d" name (List.length formals) else name) typ

(* A quantified variable of a C type is an input of the function; the others stay quantified. *)
let bind_inputs c =
  let { Relation_syntax.binders; formula; _ } = c.declaration.content in
  let node = Parse_tree.replace formula in
  let bind ((_, name) as binder) =
    match
      (predicate c (node (PLforall ([ binder ], node (PLrel (node (PLvar name), Eq, node (PLvar name))))))).pred_content
    with
    | Pforall ([ { lv_type = Ctype typ; _ } ], _) ->
      c.variables <- (name, Cil.cvar_to_lvar (input c name typ)) :: c.variables;
      false
    | _ -> true
  in
  List.filter bind binders

(* An argument is converted as if by assignment to the parameter (C17 6.5.2.2, 6.3.1). To equate the two instead would
   leave out every value that the parameter cannot hold. *)
let converted c formal (tree : Logic_ptree.lexpr) : Logic_ptree.lexpr =
  let node = Parse_tree.replace tree in
  let is_real () =
    match (predicate c (node (PLrel (tree, Eq, tree)))).pred_content with
    | Prel (_, t, _) -> Acsl_terms.is_real t
    | _ -> false
  in
  let number text = node (PLconstant (IntConstant text)) in
  match Compat.shape formal.vtype with
  | Int IBool -> node (PLif (node (PLrel (tree, Neq, number "0")), number "1", number "0"))
  | (Int _ | Enum _) when is_real () ->
    Refusal.refuse "%s is a real, which the integer parameter %s may not hold: pass an integer" (Parse_tree.show tree)
      formal.vname
  | Int kind | Enum { ekind = kind; _ } -> node (PLcast (LTint kind, tree))
  | Float kind -> node (PLcast (LTfloat kind, tree))
  | _ -> tree

(* Any other argument than a variable of the parameter's type is an input that is assumed equal to its value. *)
let argument c formal (tree : Logic_ptree.lexpr) =
  let same_type v = Cil_datatype.Typ.equal v.vtype formal.vtype in
  match tree.lexpr_node with
  | PLvar name
    when Option.fold ~none:false ~some:same_type (Option.bind (List.assoc_opt name c.variables) (fun v -> v.lv_origin))
    ->
    Option.get (List.assoc name c.variables).lv_origin
  | _ ->
    let v = input c formal.vname formal.vtype
    and name = "the parameter " ^ formal.vname
    and node = Parse_tree.replace tree in
    let equation = node (PLrel (node (PLvar name), Eq, converted c formal tree)) in
    emit c (Inliner.assume c.builder (predicate c ~variables:[ (name, Cil.cvar_to_lvar v) ] equation));
    v

let precondition kf =
  let of_behavior b =
    let all clauses = Logic_const.pands (List.map Logic_const.pred_of_id_pred clauses) in
    Logic_const.pimplies (all b.b_assumes, all b.b_requires)
  in
  Logic_const.pands (List.map of_behavior (Compat.written_spec kf).spec_behavior)

let make_call c ({ callee; depth; args; result; _ } : Relation_syntax.call) =
  let kf = Declaration.func c.declaration callee in
  let formals = Kernel_function.get_formals kf in
  if List.length formals <> List.length args then
    Refusal.refuse "%s takes %d arguments, not %d" callee (List.length formals) (List.length args);
  let values = List.map2 (argument c) formals args in
  let label = function BuiltinLabel Pre -> Logic_const.here_label | other -> other in
  let renamer = Walk.rewriter ~label ~variable:(fun v -> List.assq_opt v (List.combine formals values)) () in
  emit c (Inliner.assume c.builder (Cil.visitCilPredicate renamer (precondition kf)));
  let stmt, value = Inliner.invoke c.builder ~depth kf (List.map (fun v -> Cil.evar v) values) in
  emit c stmt;
  Option.iter (fun v -> c.variables <- (result, Cil.cvar_to_lvar v) :: c.variables) value

let mark c name =
  let point = Code_edit.skip Compat.unknown_loc in
  emit c point;
  c.labels <- (name, Code_edit.label point) :: c.labels

let return () = Code_edit.statement (Return (None, Compat.unknown_loc))

(* WP takes a function with a body and no frame to write anywhere. So after a call of this one, a call has its own copy
   of the whole state, and nothing rests on a [\from] clause, which WP does not check. *)
let forgetful_function loc =
  let definition = Code_edit.empty_function "__forget_state" in
  definition.sbody.bstmts <- [ return () ];
  Kernel_function.get_vi (Code_edit.define definition loc)

let compose c ~to_run =
  let { Relation_syntax.pure_calls; calls; _ } = c.declaration.content in
  let forgetful = forgetful_function c.declaration.loc in
  let constants, variables =
    List.partition
      (fun v -> Compat.is_const v.vtype)
      (Uses.of_functions (Calls.closure (callees c.declaration))).variables
  in
  let keep v =
    Logic_const.prel (Req, Terms.of_variable v, Logic_const.tat (Terms.of_variable v, Logic_const.pre_label))
  in
  let forget () =
    emit c (Code_edit.statement (Instr (Compat.make_call ~loc:Compat.unknown_loc None forgetful [])));
    emit c (Inliner.assume c.builder (Logic_const.pands (List.map keep constants)))
  in
  let pure (call : Relation_syntax.call) =
    if not (Inliner.is_pure (Declaration.func c.declaration call.callee)) then
      Refusal.refuse
        "\\callpure needs a function that writes nothing: give %s an `assigns \\result` clause, or use \\callset"
        call.callee;
    if call.is_repeated && not (Determinism.holds (Declaration.func c.declaration call.callee)) then
      Refusal.refuse "%s stands twice for one value, and %s may give two: use \\callset" call.result call.callee;
    make_call c call
  in
  (* In a run, the call's own state is an input for each global. *)
  let choose id v =
    let chosen = Cil.evar (input c (Printf.sprintf "\\at(%s, Pre_%s)" v.vname id) v.vtype) in
    emit c (Code_edit.statement (Instr (Set (Cil.var v, chosen, Compat.unknown_loc))))
  in
  let on_own_state (id, call) =
    if to_run then List.iter (choose id) variables else forget ();
    mark c ("Pre_" ^ id);
    make_call c call;
    mark c ("Post_" ^ id)
  in
  List.iter pure pure_calls;
  List.iter on_own_state calls;
  if calls <> [] && not to_run then forget ()

let rec without_conclusion p =
  match p.pred_content with
  | Pforall (binders, body) -> Logic_const.pforall (binders, without_conclusion body)
  | Pimplies (premise, rest) -> Logic_const.pimplies (premise, without_conclusion rest)
  | _ -> Logic_const.pfalse

let build ?(to_run = false) ~is_copied ~frameless (declaration : Relation_syntax.t Declaration.t) =
  let definition = Code_edit.empty_function "__relation" in
  let builder = Inliner.create definition ~is_copied ~frameless in
  let c = { declaration; definition; builder; variables = []; labels = []; newest_first = [] } in
  let formula = declaration.content.formula and others = bind_inputs c in
  compose c ~to_run;
  let claim = predicate c (if others = [] then formula else Parse_tree.replace formula (PLforall (others, formula))) in
  let last = return () in
  definition.sbody.bstmts <- List.rev (last :: c.newest_first);
  let kf = Code_edit.define definition declaration.loc in
  Inliner.annotate builder kf;
  Clause.assert_as ~kind:Relation ~text:"relation" Check kf last claim;
  Clause.assert_as ~kind:Relation_premise ~text:"premise" Check kf last (without_conclusion claim);
  Ast.mark_as_changed ();
  (kf, Inliner.used builder)

let runnable ~in_scope ~frameless declaration =
  fst (build ~to_run:true ~is_copied:(fun kf ~depth:_ -> in_scope kf) ~frameless declaration)

type answer = Holds of { is_vacuous : bool; bodies : string list; contracts : string list } | Open of string

let attempt (options : Plan.goals) settings ~is_copied ~frameless declaration =
  let kf, (bodies, contracts) = build ~is_copied ~frameless declaration in
  (* WP studies the changed program now: it fails on the prototypes that instrumenting the function then adds. *)
  Goals.configure options;
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let goals =
    Advisor.goals { options with rte = false; smoke = false; properties = [ "relation"; "relation_premise" ] } kf
  in
  let statuses kind effort =
    match List.filter (fun (goal : Goals.t) -> goal.clause.kind = kind) goals with
    | [] -> failwith "WP made no goal for it"
    | goals ->
      List.map
        (fun (o : Attempts.outcome) -> o.status)
        (Advisor.solve settings (List.map (fun (goal : Goals.t) -> (goal.vc, effort)) goals))
  in
  match List.find_opt (( <> ) Attempts.Valid) (statuses Relation infinity) with
  | Some Timeout -> Open "the provers ran out of time"
  | Some Failed -> Open "the provers failed"
  | Some _ -> Open "WP did not prove it"
  | None ->
    let is_vacuous = List.for_all (( = ) Attempts.Valid) (statuses Relation_premise Tunables.first_stage_seconds) in
    Holds { is_vacuous; bodies = List.map Funcs.name bodies; contracts = List.map Funcs.name contracts }

(* WP's simplifier has no limit of its own, and copies multiply its work. *)
let in_time (settings : Solver.settings) work =
  let asked = settings.attempts.asked in
  let seconds = if asked.patient then None else Some (15. +. (8. *. asked.timeout)) in
  match Worker_pool.run_one ?seconds work with
  | Error (Aborted (Over_budget _)) -> Open "WP ran out of time"
  | result -> Refusal.unless_error (Result.map_error Worker_pool.explain result)

let has_postcondition kf = List.exists (fun b -> b.b_post_cond <> []) (Compat.written_spec kf).spec_behavior

(* Bodies come first, as a proof from them rests on no contract. A contract is tried before the long attempts. *)
let prove options (settings : Solver.settings) ~in_scope ~frameless (declaration : Relation_syntax.t Declaration.t) :
  Outcome.t =
  let tops = callees declaration in
  let is_summed_up kf = Funcs.is_user_code kf && Funcs.has_assigns kf && has_postcondition kf in
  let by_bodies kf ~depth:_ = in_scope kf and by_contracts kf ~depth:_ = in_scope kf && not (is_summed_up kf) in
  let by_helpers kf ~depth = in_scope kf && (depth = 0 || not (is_summed_up kf)) in
  let provided functions way = if List.exists is_summed_up functions then [ way ] else [] in
  let shortcuts =
    provided (Calls.closure (List.concat_map Calls.callees tops)) by_helpers @ provided tops by_contracts
  in
  let quick = if List.length shortcuts = 0 then [] else List.map (fun way -> (true, way)) (by_bodies :: shortcuts) in
  let next answer (postpones, is_copied) =
    match answer with
    | Holds _ -> answer
    | Open _ ->
      in_time settings (fun () -> attempt options { settings with postpones } ~is_copied ~frameless declaration)
  in
  match List.fold_left next (Open "") (quick @ [ (false, by_bodies) ]) with
  | Open reason ->
    let site : Instance.site = { owner = List.hd tops; loc = declaration.loc; what = declaration.content.text } in
    { Outcome.empty with instances = 1; failures = [ (site, reason) ] }
  | Holds { is_vacuous; bodies; contracts } ->
    let vacuous = if is_vacuous then Some "no values meet its premise and the preconditions of its calls" else None in
    {
      Outcome.empty with
      instances = 1;
      vacuous;
      bodies = List.map Funcs.find bodies;
      contracts = List.map Funcs.find contracts;
    }
