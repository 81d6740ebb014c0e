open Cil_types

let libc_gaps kf =
  let of_site (stmt, callee) =
    let name = (Kernel_function.get_vi callee).vorig_name
    and args = Calls.args stmt in
    let found kind = Some (Finding.at kf stmt ~detail:name kind) in
    match name with
    | _ when not (Funcs.is_libc callee) -> None
    | "vsprintf" | "vscanf" | "vfscanf" | "vsscanf" -> found Unbounded_write
    | _ when Libc_table.find callee = Some Formatted && Formats.is_unbounded ~name args -> found Unbounded_write
    | _ -> if List.exists Calls.is_function_pointer args then found Callback else None
  in
  List.filter_map of_site (Calls.sites kf) @ Stale_results.findings kf @ Streams.findings kf @ Old_cells.findings kf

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
      else if Libc_contracts.is_trusted callee then Libc_contract
      else if Funcs.is_libc callee && (has_contract || not (Place.is_known v.vdecl)) then Libc_unchecked
      else if Funcs.has_assigns callee then Bodiless_callee
      else Bodiless_callee_without_frame
    in
    let of_libc = kind = Libc_contract || kind = Libc_unchecked in
    let text = if has_contract && not of_libc then Show.contract spec else Show.prototype v in
    let logic = (Uses.of_contract callee).logic in
    let definitions =
      List.map (fun info -> Show.with_printer Printer.pp_global_annotation (Dfun_or_pred (info, v.vdecl))) logic
    in
    let subject = String.concat "\n" (Show.prototype v :: Show.contract spec :: List.sort compare definitions) in
    let loc = if of_libc || Place.in_libc (Funcs.loc callee) then Stmts.loc stmt else Funcs.loc callee in
    Finding.make ~owner:caller ~detail:(if of_libc then v.vorig_name else v.vname) ~subject kind loc text
  in
  let locale (caller, stmt, callee) =
    if Libc_contracts.is_trusted callee && Libc_contracts.assumes_c_locale callee then
      Some (Finding.at caller stmt ~detail:"C" Locale)
    else None
  in
  let first = Basics.unique_by (fun (_, _, callee) -> Kernel_function.get_id callee) (List.filter outside sites) in
  List.map assumption first @ Option.to_list (List.find_map locale first)
