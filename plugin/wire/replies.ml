open Wire

let compiler_fact (fact : Compiler_facts.t) =
  obj
    [
      ("function", option function_name fact.owner);
      ("place", loc fact.loc);
      ("about", string fact.about);
      ("claim", string fact.claim);
      ("condition", string fact.condition);
      ("folded", bool fact.folded);
      ("is_doubtful", bool fact.is_doubtful);
    ]

let loaded () =
  let summary kf =
    obj
      [
        ("name", function_name kf);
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
      ("messages", Encode_clause.messages (Diagnostics.drain ()));
    ]

let load_failure ({ reason; last_token; preprocessor_errors } : Load_failure.t) =
  obj
    [
      ("failure", string reason);
      ("last_token", place last_token);
      ("preprocessor_errors", string preprocessor_errors);
      ("messages", Encode_clause.messages (Diagnostics.drain ()));
    ]
