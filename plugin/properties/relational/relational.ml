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

let predicate c ?(variables = []) tree =
  typed (fun () -> Declaration.predicate c.declaration ~variables:(variables @ c.variables) ~labels:c.labels tree)

let input c name typ =
  Cil.makeFormalVar c.definition (Printf.sprintf "%s_%d" name (List.length c.definition.sformals)) typ

(* A quantified variable of a C type is an input of the function; the others stay quantified. *)
let bind_inputs c =
  let { Relation_syntax.binders; formula; _ } = c.declaration.content in
  let node = Parse_tree.replace formula in
  let bind ((_, name) as binder) =
    match
      (predicate c (node (PLforall ([ binder ], node (PLrel (node (PLvar name), Eq, node (PLvar name)))))))
      .pred_content
    with
    | Pforall ([ { lv_type = Ctype typ; _ } ], _) ->
      c.variables <- (name, Cil.cvar_to_lvar (input c name typ)) :: c.variables;
      false
    | _ -> true
  in
  List.filter bind binders

(* Any other argument than a variable is an input that is assumed equal to it. *)
let argument c formal (tree : Logic_ptree.lexpr) =
  let same_type v = Cil_datatype.Typ.equal v.vtype formal.vtype in
  match tree.lexpr_node with
  | PLvar name
    when Option.fold ~none:false ~some:same_type
        (Option.bind (List.assoc_opt name c.variables) (fun v -> v.lv_origin)) ->
    Option.get (List.assoc name c.variables).lv_origin
  | _ ->
    let v = input c formal.vname formal.vtype
    and name = "the parameter " ^ formal.vname
    and node = Parse_tree.replace tree in
    emit c
      (Inliner.assume c.builder
         (predicate c ~variables:[ (name, Cil.cvar_to_lvar v) ] (node (PLrel (node (PLvar name), Eq, tree)))));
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

(* WP takes a function with a body and no frame to write anywhere. So after a
   call of this one, a call has its own copy of the whole state, and nothing
   rests on a [\from] clause, which WP does not check. *)
let forgetful_function loc =
  let definition = Code_edit.empty_function "__forget_state" in
  definition.sbody.bstmts <- [ return () ];
  Kernel_function.get_vi (Code_edit.define definition loc)

let compose c =
  let { Relation_syntax.pure_calls; calls; _ } = c.declaration.content in
  let forgetful = forgetful_function c.declaration.loc in
  let constants =
    List.filter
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
    if call.is_repeated && not (Inliner.is_deterministic (Declaration.func c.declaration call.callee)) then
      Refusal.refuse "%s stands twice for one value, and %s may give two: use \\callset" call.result call.callee;
    make_call c call
  in
  let on_own_state (id, call) =
    forget ();
    mark c ("Pre_" ^ id);
    make_call c call;
    mark c ("Post_" ^ id)
  in
  List.iter pure pure_calls;
  List.iter on_own_state calls;
  if calls <> [] then forget ()

let rec without_conclusion p =
  match p.pred_content with
  | Pforall (binders, body) -> Logic_const.pforall (binders, without_conclusion body)
  | Pimplies (premise, rest) -> Logic_const.pimplies (premise, without_conclusion rest)
  | _ -> Logic_const.pfalse

let build ~in_scope ~frameless (declaration : Relation_syntax.t Declaration.t) =
  let definition = Code_edit.empty_function "__relation" in
  let builder = Inliner.create definition ~in_scope ~frameless in
  let c = { declaration; definition; builder; variables = []; labels = []; newest_first = [] } in
  let formula = declaration.content.formula and others = bind_inputs c in
  compose c;
  let claim =
    predicate c (if others = [] then formula else Parse_tree.replace formula (PLforall (others, formula)))
  in
  let last = return () in
  definition.sbody.bstmts <- List.rev (last :: c.newest_first);
  let kf = Code_edit.define definition declaration.loc in
  Inliner.annotate builder kf;
  Clause.assert_as ~kind:Relation ~text:"relation" Check kf last claim;
  Clause.assert_as ~kind:Relation_premise ~text:"premise" Check kf last (without_conclusion claim);
  Ast.mark_as_changed ();
  (kf, Inliner.used builder)

let prove (options : Plan.goals) settings ~in_scope ~frameless (declaration : Relation_syntax.t Declaration.t) :
  Outcome.t
  =
  let kf, (bodies, contracts) = build ~in_scope ~frameless declaration in
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let goals =
    Goals.of_function { options with rte = false; smoke = false; properties = [ "relation"; "relation_premise" ] } kf
  in
  let statuses kind effort =
    match List.filter (fun (goal : Goals.t) -> goal.clause.kind = kind) goals with
    | [] -> failwith "WP made no goal for it"
    | goals ->
      List.map
        (fun (o : Attempts.outcome) -> o.status)
        (Solver.solve settings (List.map (fun (goal : Goals.t) -> (goal.vc, effort)) goals))
  in
  let outcome = { Outcome.empty with instances = 1; bodies; contracts } in
  let failed reason =
    {
      outcome with
      failures =
        [
          ({ owner = List.hd (callees declaration); loc = declaration.loc; what = declaration.content.text }, reason);
        ];
    }
  in
  match List.find_opt (( <> ) Attempts.Valid) (statuses Relation infinity) with
  | Some Timeout -> failed "the provers ran out of time"
  | Some Failed -> failed "the provers failed"
  | Some _ -> failed "WP did not prove it"
  | None when List.for_all (( = ) Attempts.Valid) (statuses Relation_premise Attempts.quick) ->
    { outcome with vacuous = Some "no values meet its premise and the preconditions of its calls" }
  | None -> outcome
