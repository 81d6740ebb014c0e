open Wire

let step ({ owner; place = at; text; values } : Failing_run.step) =
  let at =
    List.concat_map
      (fun ({ file; line } : Place.t) -> [ ("file", string file); ("line", int line) ])
      (Option.to_list at)
  in
  obj (at @ [ ("function", string owner); ("text", string text); ("values", Encode_explanation.bindings values) ])

let failure (found : Failing_run.t) =
  obj
    [
      ("entry", string found.entry);
      ("function", string found.owner);
      ("place", place found.place);
      ("stmt_id", option int found.stmt_id);
      ("alarm", option string found.alarm);
      ("kind", option (fun (clause : Clause.fact) -> string (Clause_kind.name clause.kind)) found.clause);
      ("text", string found.text);
      ("message", string found.message);
      ("witness", extend (Encode_explanation.witness found.witness) [ ("trace", list step found.trace) ]);
    ]

let search : (Run_search.t, string) result -> _ = function
  | Error why -> obj [ ("error", string why) ]
  | Ok { failures; runs; exhausted; explored } ->
    obj
      [
        ("failures", list failure failures);
        ("runs", obj (List.map (fun (name, count) -> (name, int count)) runs));
        ("exhausted", bool (exhausted <> None));
        ("explored", option string explored);
      ]
