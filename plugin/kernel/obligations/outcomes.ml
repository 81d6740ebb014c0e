open Cil_types

let clause ?(kind = Assert) ~describe p =
  let predicate = Logic_const.new_predicate ~kind p in
  Clause.redescribe (Predicate predicate) (fun c -> { (describe c) with Clause.loc = Compat.unknown_loc });
  predicate

let exits_clauses kf =
  let of_behavior b =
    List.filter_map (fun (kind, p) -> if kind = Exits then Some (b, p.ip_content) else None) b.b_post_cond
  in
  List.concat_map of_behavior (Funcs.behaviors kf)

let forbid_exit kind kf =
  let describe (c : Clause.t) = { c with kind = No_exit; text = "exits \\false" } in
  Annotations.add_ensures Clause.emitter kf [ (Exits, clause ~kind ~describe Logic_const.pfalse) ]

(* Below the level [full], a false [exits \false] is only a note, so no written clause may rest on one. *)
let callees_that_exit kf =
  let may_exit callee = Funcs.is_user_code callee && List.exists Effects.may_exit (Funcs.statements callee) in
  if List.for_all (fun (_, p) -> p.tp_statement.pred_content = Pfalse) (exits_clauses kf) then []
  else List.filter may_exit (Calls.callees kf)

(* Newer kernels would give a function with no such clause an [exits \false]. *)
let allow_exit kf = Annotations.add_ensures Clause.emitter kf [ (Exits, clause ~describe:Fun.id Logic_const.ptrue) ]

let complete ~caller ~exiting kf =
  if not (Funcs.is_user_code kf) then Compat.invent_assigns kf;
  let withhold (property : Property.t) p =
    match (property, p.tp_statement.pred_content) with
    | IPPredicate { ip_kind = PKEnsures (_, Exits); _ }, Pfalse -> { p with tp_kind = Check }
    | _ -> p
  in
  if exits_clauses kf = [] then begin
    if not (Funcs.never_returns kf || List.memq kf exiting) then forbid_exit Assert kf
    else if kf != caller then allow_exit kf
  end
  else if List.memq kf exiting && kf != caller then Restatement.map_contract withhold kf;
  if Option.is_none (Compat.written_spec kf).spec_terminates then
    Annotations.add_terminates Clause.emitter kf (clause ~describe:Fun.id Logic_const.ptrue)

let flag_waivers kf =
  let rules_out_exit (b, p) = b.b_assumes = [] && p.tp_kind <> Admit && p.tp_statement.pred_content = Pfalse in
  if not (List.exists rules_out_exit (exits_clauses kf)) then forbid_exit Check kf;
  match (Compat.written_spec kf).spec_terminates with
  | Some { ip_content = { tp_statement = p; _ }; _ } when p.pred_content <> Ptrue ->
    let at_entry = Logic_const.pat (p, Logic_const.pre_label) in
    Clause.assert_as ~kind:Terminates_waiver
      ~text:("terminates " ^ Show.predicate p)
      ~loc:p.pred_loc Check kf (Kernel_function.find_first_stmt kf) at_entry
  | _ -> ()

let flag_exit_calls kf =
  let flag (stmt, callee) =
    if Funcs.never_returns callee then
      Clause.assert_as ~kind:Exit_call ~text:(Stmts.head stmt) Check kf stmt Logic_const.pfalse
  in
  List.iter flag (Calls.sites kf)

let require_return kf =
  flag_exit_calls kf;
  List.iter
    (complete ~caller:kf ~exiting:(callees_that_exit kf))
    (Basics.unique_by Kernel_function.get_id (kf :: Calls.callees kf));
  flag_waivers kf

(* WP takes a function that has a body and no frame to write anywhere. *)
let distrust_invented_frames kf =
  let give_body callee =
    if not (Kernel_function.is_definition callee || Funcs.has_assigns callee || Funcs.is_libc callee) then begin
      let definition = Cil.emptyFunctionFromVI (Kernel_function.get_vi callee) in
      definition.sformals <- Kernel_function.get_formals callee;
      callee.fundec <- Definition (definition, Funcs.loc callee)
    end
  in
  List.iter give_body (Calls.callees kf)
