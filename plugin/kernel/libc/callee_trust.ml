open Cil_types

let string_conversion = Str.regexp {|%[0-9]*l?[s[]|}

let reads_string stmt =
  match Str.search_forward string_conversion (Stmts.head stmt) 0 with _ -> true | exception Not_found -> false

let is_buffer e =
  match ((Cil.stripCasts e).enode, Compat.shape (Cil.typeOf e)) with
  | AddrOf (Var _, NoOffset), _ -> false
  | _, Ptr cell -> (
      match Compat.shape cell with Int kind -> Cil.bitsSizeOfInt kind = 8 && not (Compat.is_const cell) | _ -> false)
  | _ -> false

let libc_gaps kf =
  let of_site (stmt, callee) =
    let name = (Kernel_function.get_vi callee).vorig_name
    and args = Option.fold ~none:[] ~some:(fun (call : Compat.call) -> call.args) (Calls.of_stmt stmt) in
    let after count = List.filteri (fun i _ -> i >= count) args
    and found kind = Some (Finding.at kf stmt ~detail:name kind) in
    match name with
    | _ when not (Funcs.is_libc callee) -> None
    | "sprintf" | "vsprintf" | "vscanf" | "vfscanf" | "vsscanf" -> found Unbounded_write
    | ("scanf" | "fscanf" | "sscanf") when reads_string stmt -> found Unbounded_write
    | "scanf" when List.exists is_buffer (after 1) -> found Unbounded_write
    | ("fscanf" | "sscanf") when List.exists is_buffer (after 2) -> found Unbounded_write
    | _ -> if List.exists Calls.is_function_pointer args then found Callback else None
  in
  List.filter_map of_site (Calls.sites kf)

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
      else if Funcs.is_libc callee && (has_contract || not (Place.is_known v.vdecl)) then Libc_contract
      else if Funcs.has_assigns callee then Bodiless_callee
      else Bodiless_callee_without_frame
    in
    let text = if has_contract && kind <> Libc_contract then Show.contract spec else Show.prototype v in
    let logic = (Uses.of_contract callee).logic in
    let definitions =
      List.map (fun info -> Show.with_printer Printer.pp_global_annotation (Dfun_or_pred (info, v.vdecl))) logic
    in
    let subject = String.concat "\n" (Show.prototype v :: Show.contract spec :: List.sort compare definitions) in
    let loc = if Place.in_libc (Funcs.loc callee) then Stmts.loc stmt else Funcs.loc callee in
    Finding.make ~owner:caller ~detail:(if kind = Libc_contract then v.vorig_name else v.vname) ~subject kind loc text
  in
  List.map assumption
    (Basics.unique_by (fun (_, _, callee) -> Kernel_function.get_id callee) (List.filter outside sites))
