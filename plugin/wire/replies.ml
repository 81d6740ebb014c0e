open Wire

let name kf = string (Funcs.name kf)

let compiler_fact (fact : Compiler_facts.t) =
  obj
    [
      ("function", option name fact.owner);
      ("place", loc fact.loc);
      ("about", string fact.about);
      ("claim", string fact.claim);
      ("condition", string fact.condition);
      ("folded", bool fact.folded);
    ]

let loaded () =
  let summary kf =
    obj
      [
        ("name", name kf);
        ("source_name", string (Kernel_function.get_vi kf).vorig_name);
        ("place", loc (Funcs.loc kf));
        ("last_line", int (Funcs.last_line kf));
      ]
  in
  obj
    [
      ("functions", list summary (Funcs.user_code ()));
      ("excluded", strings (Exclusion.functions ()));
      ("included", strings (Preprocessed.included ()));
      ("compiler_facts", list compiler_fact (Compiler_facts.all ()));
      ("libc_dir", string (Compat.libc_dir ()));
      ("why3_version", string Why3.Config.version);
      ("messages", Encode_facts.messages (Diagnostics.drain ()));
    ]

let load_failure ({ reason; last_token; preprocessor_errors } : Load_failure.t) =
  obj
    [
      ("failure", string reason);
      ("last_token", place last_token);
      ("preprocessor_errors", string preprocessor_errors);
      ("messages", Encode_facts.messages (Diagnostics.drain ()));
    ]

let anchor (anchor : Entry.anchor) =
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

let fit = function
  | Error why -> obj [ ("error", string why) ]
  | Ok (fit : Injection.fit) ->
    let added = Option.value fit.added ~default:Ghost_code.nothing in
    obj
      [
        ("present", bool (Option.is_none fit.added));
        ("function_place", place fit.function_place);
        ("place", place fit.place);
        ("anchor", option anchor fit.anchor);
        ("position", option position fit.position);
        ("names", strings fit.names);
        ("vid", option int added.vid);
        ("loop_sid", option int added.loop_id);
        ("sids", list int added.stmt_ids);
      ]

let standing ({ theory; functions; groups } : Standing.t) =
  let member (f : Standing.function_) =
    ( f.name,
      obj
        [
          ("own", string f.own);
          ("contract", string f.contract);
          ("whole", string f.whole);
          ("has_body", bool f.has_body);
          ("has_contract", bool f.has_contract);
          ("is_ghost", bool f.is_ghost);
          ("callees", strings f.callees);
        ] )
  in
  obj [ ("theory", string theory); ("functions", obj (List.map member functions)); ("groups", list strings groups) ]

let proposal items =
  let encode (kf, (item : Proposal.item)) =
    let members loop more = obj (("function", name kf) :: ("loop", option int loop) :: more) in
    match item with
    | Clause { kind; acsl; loop } ->
      Either.Left (members loop [ ("kind", string (Clause_kind.name kind)); ("acsl", string acsl) ])
    | Gap { what; reason; loop } -> Either.Right (members loop [ ("what", string what); ("reason", string reason) ])
  in
  let clauses, gaps = List.partition_map encode items in
  obj [ ("clauses", `List clauses); ("gaps", `List gaps) ]

let snapshot ~loaded ({ checked; clauses } : Snapshot.t) =
  let clause ({ tag; owner; described } : Runtime_clauses.tagged) =
    obj
      [
        ("tag", option string tag);
        ("kind", string (Clause_kind.name described.kind));
        ("function", option name owner);
        ("place", loc described.loc);
        ("label", option string described.label);
        ("text", string described.text);
      ]
  in
  extend loaded [ ("checked", list name checked); ("clauses", list clause clauses) ]
