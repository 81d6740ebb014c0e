open Cil_types

let in_function kf =
  let of_property property =
    let clause = Clause.describe property in
    let finding kind = Some (Finding.make ~owner:kf kind clause.loc clause.text) in
    match clause.kind with
    | Admit -> finding Admitted
    | From -> finding Unchecked_dependencies
    | _ -> None
  in
  let of_annotation (stmt, annotation) =
    let ignored () =
      let text = Show.with_printer Printer.pp_code_annotation annotation in
      Some (Finding.make ~owner:kf Ignored_annotation (Stmts.loc stmt) text)
    in
    match (annotation.annot_content, stmt.skind) with
    | AStmtSpec _, Instr (Asm _) -> None
    | (AStmtSpec _ | AInvariant (_, false, _)), _ -> ignored ()
    | AExtended (_, _, { ext_has_status = true; _ }), _ -> ignored ()
    | _ -> None
  in
  List.filter_map of_property (Clause.of_function kf) @ List.filter_map of_annotation (Funcs.code_annotations kf)

let libc_axioms ~used =
  let declares = function Dfun_or_pred (info, _) -> List.memq info used | _ -> false in
  let of_global = function
    | GAnnot (Daxiomatic (name, inner, _, loc), _) when Place.in_libc loc && List.exists declares inner ->
      Some (Finding.make ~detail:name Libc_axioms Compat.unknown_loc ("axiomatic " ^ name))
    | _ -> None
  in
  List.filter_map of_global (Ast.get ()).globals

let logic ~used =
  let of_annotation annotation =
    let text () = Show.with_printer Printer.pp_global_annotation annotation in
    let finding ?detail kind = Some (Finding.make ?detail kind (Funcs.annotation_loc annotation) (text ())) in
    match annotation with
    | Dlemma (name, _, _, { tp_kind = Admit; _ }, _, _) -> finding ~detail:name Axiom
    | Dinvariant _ | Dtype_annot _ | Dvolatile _ -> finding Ignored_annotation
    | Dfun_or_pred (info, _) when List.memq info used -> (
        let detail = info.l_var_info.lv_name in
        match info.l_body with
        | LBnone -> finding ~detail Logic_undefined
        | _ -> if Well_founded.holds info then None else finding ~detail Logic_not_well_founded)
    | _ -> None
  in
  List.filter_map of_annotation (Funcs.user_annotations ()) @ libc_axioms ~used

let callees scope =
  let in_scope = Kernel_function.Set.of_list scope in
  let sites =
    List.concat_map (fun caller -> List.map (fun (stmt, callee) -> (caller, stmt, callee)) (Calls.sites caller)) scope
  in
  let outside (_, _, callee) = not (Kernel_function.Set.mem callee in_scope) in
  let assumption (caller, stmt, callee) =
    let v = Kernel_function.get_vi callee and spec = Compat.written_spec callee in
    let has_contract = not (Cil.is_empty_funspec spec) in
    let kind : Finding.kind =
      if Funcs.is_user_code callee then Callee_outside_scope
      else if Input_functions.role callee <> None then Input_function
      else if Model_extensions.is_described callee then Libc_contract
      else if Funcs.is_libc callee && (has_contract || not (Place.is_known v.vdecl)) then Libc_unchecked
      else if Funcs.has_assigns callee then Bodiless_callee
      else Bodiless_callee_without_frame
    in
    let of_libc = kind = Libc_contract || kind = Libc_unchecked in
    let text = if has_contract && not of_libc then Show.contract spec else Show.prototype v in
    let subject = Assumed_contract.text callee in
    let loc = if of_libc || Place.in_libc (Funcs.loc callee) then Stmts.loc stmt else Funcs.loc callee in
    Finding.make ~owner:caller ~detail:(if of_libc then v.vorig_name else v.vname) ~subject kind loc text
  in
  let locale (caller, stmt, callee) =
    if Model_extensions.assumes_c_locale callee then Some (Finding.at caller stmt ~detail:"C" Locale) else None
  in
  let first = Basics.unique_by (fun (_, _, callee) -> Kernel_function.get_id callee) (List.filter outside sites) in
  List.map assumption first @ Option.to_list (List.find_map locale first)
