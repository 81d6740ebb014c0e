open Cil_types

type t = { functions : kernel_function list; is_whole : bool; groups : kernel_function list list }

let of_request request =
  let everything = Funcs.user_code () in
  let named = List.map Funcs.find (Wire.get_strings "functions" request) in
  let roots = if named = [] then everything else named in
  (* A ghost function is part of its caller's proof. *)
  let comes_along kf = Wire.get_bool "with_callees" request || (Kernel_function.get_vi kf).vghost in
  let wanted = Kernel_function.Set.of_list (roots @ List.filter comes_along (Calls.closure roots)) in
  let functions = List.filter (fun kf -> Kernel_function.Set.mem kf wanted) everything in
  { functions; is_whole = named = []; groups = Calls.groups functions }

let group_of scope kf =
  match List.find_opt (List.memq kf) scope.groups with Some group when Calls.is_recursive group -> group | _ -> []

let function_findings scope kf =
  if Funcs.is_generated kf then []
  else
    Control_flow.findings ~group:(group_of scope kf) kf
    @ Trust.in_function kf @ Trust.libc_gaps kf @ Memory_use.findings kf @ Sequencing.findings kf @ Weak_contract.findings kf

let shared_findings scope =
  let annotations = Funcs.user_annotations () in
  let is_definition = function Dfun_or_pred _ -> true | other -> Compat.nested_annotations other <> [] in
  let facts = List.filter (fun a -> not (is_definition a)) annotations in
  let defined = List.filter_map (function Dfun_or_pred (info, _) when scope.is_whole -> Some info | _ -> None) annotations in
  let used = defined @ (Uses.of_functions scope.functions).logic @ (Uses.of_annotations facts).logic in
  Trust.callees scope.functions @ Trust.logic ~used @ Attributes.findings (List.filter (fun kf -> not (Funcs.is_generated kf)) scope.functions)

let describe scope ~theory kf =
  let names functions = Wire.list (fun f -> Wire.string (Funcs.name f)) functions in
  let loop stmt =
    Wire.obj
      [
        ("place", Place.json (Stmts.loc stmt));
        ("stmt_id", Wire.option Wire.int (Stmts.id stmt));
        ("has_assigns", Wire.bool (Control_flow.has_loop_assigns stmt));
        ("has_invariant", Wire.bool (Control_flow.has_invariant stmt));
      ]
  in
  let callees = Calls.callees kf in
  Wire.obj
    [
      ("name", Wire.string (Funcs.name kf));
      ("place", Place.json (Funcs.loc kf));
      ("generated", Wire.bool (Funcs.is_generated kf));
      ("callees", names (List.filter (fun f -> not (Funcs.is_libc f)) callees));
      ("libc_callees", names (List.filter Funcs.is_libc callees));
      ("frameless_callees", names (List.filter (fun f -> Funcs.is_user_code f && not (Funcs.has_assigns f)) callees));
      ("recursive_group", names (group_of scope kf));
      ("loops", Wire.list loop (Stmts.loops kf));
      ("reinterprets_memory", Wire.bool (Memory_use.reinterprets_memory kf));
      ("fingerprint", Wire.string (Fingerprint.normal ~theory kf));
    ]
