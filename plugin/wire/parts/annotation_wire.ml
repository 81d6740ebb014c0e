open Wire

let anchor json : Entry.anchor =
  {
    stmt_id = find_int "stmt_id" json;
    line = find_int "line" json;
    loop = find_int "loop" json;
    loops = find_int "loops" json;
    key = find_string "key" json;
  }

let variable ?(name = "name") ?(typ = "type") json : Entry.variable =
  { name = get_string name json; typ = get_string typ json }

let unnamed kind acsl : Entry.clause = { kind; acsl; name = None }
let unnamed_clauses json = List.map (fun (key, kind) -> unnamed kind (get_string key json))

let ghost_step json : Entry.ghost_step =
  let name = get_string "name" json and value () = get_string "expr" json in
  match get_string "op" json with
  | "decl" -> Declare (variable json, value ())
  | "set" -> Assign { target = name; value = value () }
  | "else_set" -> Assign_in_else { target = name; value = value () }
  | "call" -> Call_ghost { callee = name; arguments = Option.value (find_string "expr" json) ~default:"" }
  | "label" -> Put_label name
  | other -> Refusal.refuse "no ghost statement is a '%s'" other

let ghost_loop json : Entry.ghost_loop =
  {
    counter = variable json;
    init = get_string "init" json;
    stop = get_string "stop" json;
    step = get_string "step" json;
    clauses =
      unnamed_clauses json [ ("invariant", Loop_invariant); ("assigns", Loop_assigns); ("variant", Loop_variant) ];
    assertion = Option.map (unnamed Assert) (find_string "assert" json);
  }

let lemma_function json : Entry.lemma_function =
  {
    name = get_string "name" json;
    parameter = variable ~name:"param" ~typ:"param_type" json;
    contract =
      unnamed_clauses json
        [ ("requires", Requires); ("decreases", Decreases); ("assigns", Assigns); ("ensures", Ensures) ];
  }

let content json : Entry.content =
  (* With no anchor, a loop's clause goes to the function's only loop. *)
  let anchor = Option.value (find "anchor" anchor json) ~default:(anchor (obj []))
  and word = get_string "kind" json in
  let clause kind : Entry.clause = { kind; acsl = get_string "acsl" json; name = find_string "user_label" json } in
  match (word, Clause_kind.of_name word) with
  | _, ((Requires | Ensures | Assigns | Terminates | Exits | Decreases) as kind) ->
    In_contract (clause kind, find_string "behavior" json)
  | _, ((Assert | Loop_invariant | Loop_assigns | Loop_variant) as kind) -> At_stmt (anchor, clause kind)
  | _, ((Complete_behaviors | Disjoint_behaviors) as kind) -> Coverage (kind, get_strings "behaviors" json)
  | _, Behavior -> New_behavior { name = get_string "name" json; assumes = get_strings "assumes" json }
  | "global", _ -> Logic (get_string "acsl" json)
  | "ghost_global", _ -> Ghost_global (variable json, find_string "expr" json)
  | "ghost_formal", _ -> Ghost_formal (variable json, get_string "where" json)
  | "ghost_stmt", _ -> Ghost_stmt (anchor, ghost_step json)
  | "ghost_loop", _ -> Ghost_loop (anchor, ghost_loop json)
  | "ghost_lemma_function", _ -> Ghost_lemma_function (lemma_function json)
  | _ -> Refusal.refuse "no annotation is a '%s'" word

let entries =
  as_list (fun json : Entry.t ->
      {
        label = get_string "label" json;
        owner = get_string "function" json;
        content = content json;
        is_inferred = find "inferred" as_bool json = Some true;
      })

let found_anchor (anchor : Entry.anchor) =
  obj [ ("key", option string anchor.key); ("loop", option int anchor.loop); ("loops", option int anchor.loops) ]

let position (position : Anchors.position) =
  let side =
    match position.side with
    | Before -> "before"
    | Before_loop -> "before_loop"
    | Loop_end -> "loop_end"
    | Function_end -> "function_end"
  in
  obj
    [
      ("side", string side); ("place", place position.place); ("rank", int position.rank); ("of", int position.on_line);
    ]

let fitted = function
  | Error why -> obj [ ("error", string why) ]
  | Ok (fit : Injection.fit) ->
    let added = Option.value fit.added ~default:Ghost_code.nothing in
    obj
      [
        ("present", bool (Option.is_none fit.added));
        ("function_place", place fit.function_place);
        ("place", place fit.place);
        ("anchor", option found_anchor fit.anchor);
        ("position", option position fit.position);
        ("names", strings fit.names);
        ("vid", option int added.vid);
        ("loop_sid", option int added.loop_id);
        ("sids", list int added.stmt_ids);
      ]

let fit request =
  list fitted (Injection.fit ~positions:(get_bool "positions" request) (get "entries" entries request))
