open Cil_types

(* A static variable is reached only by the addresses that the sources take. *)
let is_reachable v path =
  let rec leads taken path =
    match (taken, path) with
    | Field (f, taken), Field (g, path) -> f.fname = g.fname && leads taken path
    | Index (_, taken), Index (_, path) -> leads taken path
    | NoOffset, _ -> true
    | _ -> false
  in
  v.vstorage <> Static || List.exists (fun taken -> leads taken path) (Unchanged_globals.addresses_of v)

let of_variable v =
  let rec parts typ path ~offset ~size =
    let inside step = Cil.addOffset step path in
    let text = if v.vname = "__fc_errno" then "&errno" else "&" ^ Code_text.lval (Var v, path) in
    let own =
      if is_reachable v path then
        [
          ( (if v.vghost then Ghost_compat.as_ghost typ else typ),
            { Given_inputs.variable = v.vid; offset; size; text } );
        ]
      else []
    in
    match Compat.shape typ with
    | _ when Compat.is_const typ || Object_type.is_volatile typ -> []
    | Array (element, _) when Object_type.length typ <> None ->
      parts element (inside (Index (Cil.zero ~loc:v.vdecl, NoOffset))) ~offset ~size:(Object_type.size typ)
    | Array _ -> []
    | Comp { cstruct = true; cfields = Some fields; _ } ->
      let of_field field =
        match Object_type.member field with
        | at, None ->
          parts field.ftype
            (inside (Field (field, NoOffset)))
            ~offset:(offset + at) ~size:(Object_type.size field.ftype)
        | _, Some _ -> []
      in
      own @ List.concat_map of_field fields
    | _ -> own
  in
  try parts v.vtype NoOffset ~offset:0 ~size:(Object_type.size v.vtype) with Datum.Unsupported _ -> []

let of_function kf =
  let code = List.map Walk.body (List.filter Funcs.is_user_code (Calls.closure [ kf ])) in
  let contract = List.map (fun p -> Walk.predicate p.tp_statement) (Funcs.predicates (Compat.written_spec kf)) in
  let is_object v =
    v.vglob && (v.vname = "__fc_errno" || not (Object_type.is_function v.vtype || Place.in_libc v.vdecl))
  in
  let used =
    Basics.unique_by
      (fun v -> v.vid)
      (List.filter is_object (Walk.variables (Walk.all code) @ Walk.logic_variables (Walk.all contract)))
  in
  Basics.take 256 (List.concat_map of_variable (Basics.take 64 used))
