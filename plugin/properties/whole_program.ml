open Cil_types

let unknown_callee = "__unknown_callee"

let remove_claims ~entry kf =
  let is_claim annotation =
    match annotation.annot_content with AAssert _ | AInvariant _ | AStmtSpec _ -> true | _ -> false
  in
  let remove fold take_away behavior =
    List.iter
      (fun (emitter, clause) -> take_away emitter kf clause)
      (fold (fun emitter clause all -> (emitter, clause) :: all) kf behavior.b_name [])
  in
  let behaviors = (Compat.written_spec kf).spec_behavior in
  List.iter (Code_edit.remove_annotations ~only:is_claim kf) (Funcs.statements kf);
  List.iter (remove Annotations.fold_ensures Annotations.remove_ensures) behaviors;
  if kf != entry then List.iter (remove Annotations.fold_requires Annotations.remove_requires) behaviors

let dispatch ~targets ~unknown stmt =
  match Calls.of_stmt stmt with
  | Some { callee = Indirect pointer; result; args } ->
    let loc = Stmts.loc stmt in
    let block kind = Cil.mkBlock [ Code_edit.statement kind ] in
    let branch kf otherwise =
      let f = Kernel_function.get_vi kf in
      let is_target = Cil.new_exp ~loc (BinOp (Eq, pointer, Cil.mkAddrOf ~loc (Cil.var f), Compat.int_type)) in
      If (is_target, block (Instr (Compat.make_call ~loc result f args)), block otherwise, loc)
    in
    let fits kf = List.length (Kernel_function.get_formals kf) = List.length args in
    stmt.skind <-
      List.fold_right branch (List.filter fits targets) (Instr (Compat.make_call ~loc None (Lazy.force unknown) []))
  | _ -> ()

let prepare ~entry =
  let targets =
    Globals.Functions.fold (fun kf all -> if (Kernel_function.get_vi kf).vaddrof then kf :: all else all) []
  in
  let unknown =
    lazy
      (Code_edit.prototype unknown_callee
         (Properties_compat.function_type Compat.void_type [])
         (Cil.empty_funspec ()))
  in
  let prepare_function kf =
    remove_claims ~entry kf;
    List.iter (dispatch ~targets ~unknown) (Funcs.statements kf);
    Stmts.rebuild_cfg kf
  in
  List.iter prepare_function (Funcs.user_code ())

let is_false property =
  match Property_status.get property with Best ((False_if_reachable | False_and_reachable), _) -> true | _ -> false

let gaps_at kf stmt =
  let at_call callee args =
    let name = Funcs.name callee and gap what reason = [ (Instance.at kf stmt what, reason) ] in
    let preconditions () =
      List.map snd (Statuses_by_call.all_call_preconditions_at ~warn_missing:false callee stmt)
    in
    if name = unknown_callee then gap "calls through a pointer" "Eva cannot tell which function it calls"
    else if Funcs.is_user_code callee then
      if Eva.Analysis.status callee = Analyzed Complete then []
      else gap ("calls " ^ name) "Eva did not follow this call to its end: it may recurse deeply"
    else if List.exists Calls.is_function_pointer args then
      gap ("calls " ^ name) "it has no body, and may call the function that it is given"
    else if List.exists is_false (preconditions ()) then
      gap ("calls " ^ name) "Eva finds its precondition false, and did not go past it"
    else []
  in
  let is_fatal annotation =
    Option.is_some (Alarms.find annotation) && is_false (Property.ip_of_code_annot_single kf stmt annotation)
  in
  match Calls.of_stmt stmt with
  | _ when not (Eva.Results.is_reachable stmt) -> []
  | _ when List.exists is_fatal (Annotations.code_annot stmt) ->
    [ (Instance.at kf stmt ("runs " ^ Stmts.head stmt), "Eva finds a runtime error, and did not go past it") ]
  | Some { callee = Direct f; args; _ } when not f.vghost -> at_call (Globals.Functions.get f) args
  | _ -> []

let analyse (tuning : Plan.tuning) ~entry =
  (* Paths stay apart, as a state often goes with a flag or a returned value. *)
  let slevel = max 200 (Option.value tuning.slevel ~default:0) in
  (match (Typed_parameter.get "-eva-split-return").accessor with String ({ set; _ }, _) -> set "full" | _ -> ());
  Dynamic.Parameter.Int.set "-eva-mlevel" 16;
  Dynamic.Parameter.Int.set "-eva-unroll-recursive-calls" 16;
  Dynamic.Parameter.Bool.off "-eva-memexec" ();
  Eva_run.compute { tuning with slevel = Some slevel } ~entry ~library:false;
  let gaps kf = List.concat_map (gaps_at kf) (Funcs.statements kf) in
  List.concat_map gaps (List.filter Eva_run.entered (Funcs.user_code ()))

let integers ~most value =
  List.filter (fun n -> Cvalue.V.is_included (Cvalue.V.inject_int (Z.of_int n)) value) (List.init (most + 1) Fun.id)
