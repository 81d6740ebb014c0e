open Wire

let as_one_of choices json =
  match List.assoc_opt (as_string json) choices with
  | Some choice -> choice
  | None -> mismatch (String.concat " or " (List.map fst choices)) json

let func key request = Funcs.find (get_string key request)
let source_line json : Place.t = { file = get_string "file" json; line = get_int "line" json }

let word json =
  Option.map
    (fun text : Markers.word -> { text; rank = get_int "word_rank" json; is_under_cursor = get_bool "on_word" json })
    (find_string "word" json)

(* A clause that an earlier reply described. *)
let clause json : Clause.fact =
  {
    marker = get_string "marker" json;
    kind = Clause_kind.of_name (get_string "kind" json);
    text = get_string "text" json;
    label = find_string "label" json;
    place = Option.map (fun file : Place.t -> { file; line = get_int "line" json }) (find_string "file" json);
    stmt_id = find_int "stmt_id" json;
    behavior = find_string "behavior" json;
    callee = find_string "callee" json;
    alarm = Option.map Alarm_kind.of_name (find_string "alarm_kind" json);
    form = None;
  }

let marked request marker = Markers.resolve ?known:(find "known" clause request) marker

let view request want =
  let named = find_string "function" request and include_libc = get_bool "include_libc" request in
  let kf () = func "function" request in
  let defined () =
    if Kernel_function.is_definition (kf ()) then kf ()
    else
      Refusal.refuse "%s has no body, which %s needs; contract_context shows its contract" (Funcs.name (kf ())) want
  in
  match want with
  | "function_ast" -> Outline.function_ast (kf ())
  | "cil_context" -> Outline.cil_context (defined ())
  | "contract_context" -> Outline.contract_context ~include_libc (kf ())
  | "logic_deps" -> Logic_views.logic_deps ~include_libc (kf ())
  | "property_context" -> Logic_views.property_context (marked request (get_string "marker" request))
  | "rte_obligations" ->
    list Encode_clause.fact
      (List.filter (fun (clause : Clause.fact) -> clause.kind = Guard) (Markers.obligations (defined ())))
  | "current_annotations" -> Logic_views.current_annotations (Option.map Funcs.find named)
  | "write_effects" -> Written_cells.write_effects (defined ())
  | "loop_effects" -> Written_cells.loop_effects (defined ())
  | "source" -> (
      match (get_strings "extract" request, named) with
      | [], None -> string (Source_view.whole ())
      | [], Some _ -> string (Source_view.alone (kf ()))
      | functions, _ -> string (Source_view.extract (List.map Funcs.find functions)))
  | "symbol" -> Symbol_view.find (get_string "function" request)
  | "marker_at" -> get "place" (fun json -> Markers.at_place (source_line json) (word json)) request
  | "callgraph" -> Call_views.callgraph ~include_libc
  | "callers" -> Call_views.sites (Call_views.callers (kf ()))
  | "call_chain" ->
    let direction = get "direction" (as_one_of [ ("callees", Call_views.Callees); ("callers", Callers) ]) request in
    let stops = List.map Funcs.find (get_strings "stop_at" request) in
    Call_views.call_chain ~include_libc direction ~max_depth:(get_int "max_depth" request) ~stops (kf ())
  | _ -> Refusal.refuse "unknown want '%s'" want

let context request =
  Flat_places.apply (`Assoc (List.map (fun want -> (want, view request want)) (get_strings "wants" request)))

let symbols request =
  let kinds = [ ("functions", Symbols.Functions); ("globals", Variables); ("declarations", Declarations) ] in
  Symbols.list (get "kind" (as_one_of kinds) request) ~include_libc:(get_bool "include_libc" request)

let extract request = Extract.of_function (func "function" request)

let sequents request =
  Sequents.find (Decode.plan request) ~ids:(get_strings "goals" request) ~bytes:(get_int "bytes" request)

let reaches request = bool (Eva_questions.may_reach ~entry:(func "entry" request) (func "function" request))

let run_eva setup =
  ignore (Passes.prepare { Plan.nothing with strict_unsigned = get_bool "strict_unsigned" setup });
  Eva_run.compute (Eva_wire.tuning setup) ~entry:(func "entry" setup) ~library:(get_bool "library" setup)

let eva request =
  let values () : Eva_questions.question =
    let expr = find_string "expr" request in
    let point : Eva_questions.point =
      match find_string "marker" request with
      | Some marker -> Marked (marked request marker)
      | None -> At_line (source_line request, get_string "expr" request)
    in
    { point; expr; callstack = find_int "callstack" request; assignments = get_bool "assignments" request }
  in
  Flat_places.apply
    (Eva_questions.answer (func "function" request)
       (if get_bool "values" request then Some (lazy (values ())) else None))
