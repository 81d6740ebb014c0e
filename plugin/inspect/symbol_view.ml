open Cil_types

let names functions =
  Wire.list (fun kf -> Wire.string (Funcs.name kf)) (Basics.unique_by Kernel_function.get_id functions)

let of_function kf =
  Json_objects.extend (Symbols.of_function kf)
    [
      ("marker", Wire.string (Markers.of_function kf));
      ("has_body", Wire.bool (Kernel_function.is_definition kf));
      ("callees", names (Calls.callees kf));
      ("callers", names (List.map fst (Call_views.callers kf)));
    ]

let of_variable v =
  let initial init = Wire.string (Show.with_printer Printer.pp_init init) in
  let mentions kf = List.memq v (Walk.variables (Walk.body kf)) in
  let users = List.filter mentions (Funcs.user_code ()) in
  Json_objects.extend (Symbols.of_variable v)
    [
      ("marker", Wire.string (Markers.of_variable v));
      ("initializer", Wire.option initial (Compat.c_initializer (Uses.initializer_of v)));
      ("used_by", names users);
      ("written_by", names (List.filter (fun kf -> List.memq v (Written_cells.globals_written kf)) users));
    ]

let symbol kind name loc definition =
  Wire.obj
    [
      ("name", Wire.string name);
      ("kind", Wire.string kind);
      ("definition", Wire.string definition);
      ("place", Wire.loc loc);
    ]

let of_global name global =
  let defined kind = Some (symbol kind name (Cil_datatype.Global.loc global) (Basics.one_line (Show.code global))) in
  match global with
  | (GVar (v, _, _) | GVarDecl (v, _)) when v.vname = name -> Some (of_variable v)
  | GType (info, _) when info.tname = name -> defined "typedef"
  | GCompTag (comp, _) when comp.cname = name || Cil.compFullName comp = name ->
    defined (if comp.cstruct then "struct" else "union")
  | GEnumTag (enum, _) when enum.ename = name || "enum " ^ enum.ename = name -> defined "enum"
  | GEnumTag (enum, _) when List.exists (fun item -> item.einame = name) enum.eitems -> defined "enum_constant"
  | _ -> None

let of_logic name (item : Logic_views.item) =
  if item.name = name then Some (symbol item.kind name item.loc item.text) else None

let find name =
  let searches =
    [
      (fun () -> Option.map of_function (Funcs.find_opt name));
      (fun () -> List.find_map (of_global name) (Ast.get ()).globals);
      (fun () -> List.find_map (of_logic name) (Logic_views.globals ()));
    ]
  in
  match List.find_map (fun search -> search ()) searches with
  | Some found -> found
  | None ->
    Refusal.refuse "no function, global variable, type or logic definition is named '%s'; `list` shows them" name
