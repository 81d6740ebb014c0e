open Wire

let failure (found : Failing_run.t) =
  obj
    [
      ("entry", string found.entry);
      ("function", string found.owner);
      ("place", place found.place);
      ("stmt_id", option int found.stmt_id);
      ("alarm", text (Option.map Alarm_kind.name found.alarm));
      ("kind", option (fun (clause : Clause.fact) -> string (Clause_kind.name clause.kind)) found.clause);
      ("text", string found.text);
      ("message", string found.message);
      ("witness", Encode_explanation.witness found.witness);
      ("is_relation", bool found.is_relation);
      ("is_allowed", bool found.is_allowed);
    ]

let precondition ({ owner; behavior; is_met } : Run_result.precondition) =
  obj [ ("function", string owner); ("behavior", option string behavior); ("is_met", bool is_met) ]

let search : (Run_result.t, string) result -> _ = function
  | Error why -> obj [ ("error", string why) ]
  | Ok { failures; runs; preconditions; exhausted; explored; may_allocate; error } ->
    obj
      [
        ("failures", list failure failures);
        ("runs", obj (List.map (fun (name, count) -> (name, int count)) runs));
        ("preconditions", list precondition preconditions);
        ("error", option string error);
        ("exhausted", bool (exhausted <> None));
        ("may_allocate", bool may_allocate);
        ("explored", option string explored);
      ]
