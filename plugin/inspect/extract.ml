open Cil_types

let of_function kf =
  let group = List.find (List.memq kf) (Calls.groups [ kf ]) in
  let uses = Uses.of_functions group
  and names name items = Wire.list Wire.string (List.sort_uniq compare (List.map name items)) in
  let callee f =
    Wire.obj
      [
        ("name", Wire.string (Funcs.name f));
        ("has_contract", Wire.bool (not (Cil.is_empty_funspec (Compat.written_spec f))));
        ("has_assigns", Wire.bool (Funcs.has_assigns f));
      ]
  in
  let comp_name comp = (if comp.cstruct then "struct " else "union ") ^ comp.cname in
  let is_own_comp comp = match comp.cfields with Some (field :: _) -> not (Place.in_libc field.floc) | _ -> true in
  let own_typedef = function
    | GType (info, loc) when List.memq info uses.typedefs && not (Place.in_libc loc) -> Some info.tname
    | _ -> None
  in
  let own_logic = function
    | Dfun_or_pred (info, _) when List.memq info uses.logic -> Some info.l_var_info.lv_name
    | Dlemma (name, _, _, _, _, _) -> Some name
    | _ -> None
  in
  let types =
    List.map comp_name (List.filter is_own_comp uses.comps)
    @ List.map (fun e -> "enum " ^ e.ename) uses.enums
    @ List.filter_map own_typedef (Ast.get ()).globals
  in
  Wire.obj
    [
      ("functions", names Funcs.name group);
      ( "callees",
        Wire.list callee (List.filter (fun f -> not (List.memq f group || Funcs.is_libc f)) (List.rev uses.functions))
      );
      ( "globals",
        names
          (fun v -> v.vname)
          (List.filter
             (fun v -> not (Place.in_libc v.vdecl || Compat.has_attribute "fc_literal" v.vattr))
             uses.variables) );
      ("types", names Fun.id types);
      ("logic", names Fun.id (List.filter_map own_logic (Funcs.user_annotations ())));
    ]
