open Wire

let members encode pairs = obj (List.map (fun (name, value) -> (name, encode value)) pairs)
let bindings pairs = list (fun (name, value) -> obj [ ("name", string name); ("value", string value) ]) pairs

let step ({ owner; place = at; text; values } : Run_trace.step) =
  let at =
    List.concat_map
      (fun ({ file; line } : Place.t) -> [ ("file", string file); ("line", int line) ])
      (Option.to_list at)
  in
  obj (at @ [ ("function", string owner); ("text", string text); ("values", bindings values) ])

let witness ({ inputs; values; trace; remark; also_breaks; replay } : Failing_input.t) =
  obj
    [
      ("inputs", bindings inputs);
      ("values", bindings values);
      ("trace", list step trace);
      ("remark", option string remark);
      ("also_breaks", strings also_breaks);
      ( "replay",
        option
          (fun ({ before; after } : Replay_source.t) -> obj [ ("before", string before); ("after", string after) ])
          replay );
    ]

let annotation : Repair.change -> _ = function
  | Constant _ -> None
  | Annotation { owner; kind; acsl; loop } ->
    let anchor = List.map (fun position -> ("loop", int position)) (Option.to_list loop) in
    Some
      (obj ([ ("function", string owner); ("kind", string (Clause_kind.name kind)); ("acsl", string acsl) ] @ anchor))

let part : Explanation.t -> _ = function
  | Witnesses found -> ("witnesses", members witness found)
  | Names functions ->
    ("names", members (members string) functions)
  | Without_precondition functions -> ("without_precondition", strings functions)
  | Precondition_sketch (name, acsl) -> ("precondition_sketch", strings [ name; acsl ])
  | Fix (name, { changes; closes }) ->
    let constants = List.filter_map (function Repair.Constant name -> Some name | Annotation _ -> None) changes in
    ( "repair",
      obj
        [
          ("function", string name);
          ("annotations", list Fun.id (List.filter_map annotation changes));
          ("constants", strings constants);
          ("closes", strings closes);
        ] )

let loop stmt =
  let is_invariant (a : Cil_types.code_annotation) = match a.annot_content with AInvariant _ -> true | _ -> false in
  obj
    [
      ("place", loc (Stmts.loc stmt));
      ("stmt_id", option int (Stmts.id stmt));
      ("has_assigns", bool (Control_flow.has_loop_assigns stmt));
      ("has_invariant", bool (List.exists is_invariant (Annotations.code_annot stmt)));
    ]

let frameless callees =
  list function_name (List.filter (fun kf -> Funcs.is_user_code kf && not (Funcs.has_assigns kf)) callees)

let use : Unchecked_uses.t -> Wire.t = function
  | Pointer_arithmetic -> string "pointer_arithmetic"
  | Outside_pointers -> string "outside_pointers"
  | Libc -> string "libc"
  | Unsigned_arithmetic -> string "unsigned_arithmetic"
  | Narrowing -> string "narrowing"

let progress ({ name; proved; total } : Wp_stage.progress) =
  obj [ ("name", string name); ("proved", int proved); ("total", int total) ]

let counterexamples (found : Counterexample.t) = members (members string) found
