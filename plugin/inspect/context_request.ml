let answer request want =
  let named = Wire.find_string "function" request and include_libc = Wire.get_bool "include_libc" request in
  let kf () = Funcs.find (Wire.get_string "function" request) in
  let defined () =
    if Kernel_function.is_definition (kf ()) then kf ()
    else Wire.refuse "%s has no body, which %s needs; contract_context shows its contract" (Funcs.name (kf ())) want
  in
  match want with
  | "function_ast" -> Outline.function_ast (kf ())
  | "cil_context" -> Outline.cil_context (defined ())
  | "contract_context" -> Outline.contract_context ~include_libc (kf ())
  | "logic_deps" -> Logic_views.logic_deps ~include_libc (kf ())
  | "property_context" -> Logic_views.property_context (Markers.resolve ?known:(Wire.find "known" request) (Wire.get_string "marker" request))
  | "rte_obligations" -> `List (List.filter (fun clause -> Wire.get_string "kind" clause = "guard") (Markers.obligations (defined ())))
  | "current_annotations" ->
    let declared () = List.rev (Globals.Functions.fold (fun kf all -> if Funcs.is_libc kf then all else kf :: all) []) in
    let functions = if named = None then Basics.unique_by Kernel_function.get_id (Funcs.user_code () @ declared ()) else [ kf () ] in
    Wire.obj [ ("clauses", `List (List.concat_map Outline.clauses functions)); ("logic", `List (if named = None then Logic_views.in_source () else [])) ]
  | "write_effects" -> Written_cells.write_effects (defined ())
  | "loop_effects" -> Written_cells.loop_effects (defined ())
  | "source" -> (
    match (Wire.get_strings "extract" request, named) with
    | [], None -> Wire.string (Source_view.whole ())
    | [], Some _ -> Wire.string (Source_view.alone (kf ()))
    | functions, _ -> Wire.string (Source_view.extract (List.map Funcs.find functions)))
  | "symbol" -> Symbol_view.find (Wire.get_string "function" request)
  | "marker_at" -> Markers.at_place (Wire.member "place" request)
  | "callgraph" -> Call_views.callgraph ~include_libc
  | "callers" -> Call_views.sites (Call_views.callers (kf ()))
  | "call_chain" -> Call_views.call_chain ~include_libc request (kf ())
  | _ -> Wire.refuse "unknown want '%s'" want

let context request = Flat_places.apply (`Assoc (List.map (fun want -> (want, answer request want)) (Wire.get_strings "wants" request)))
let () = Request.register "context" Request.Query context
