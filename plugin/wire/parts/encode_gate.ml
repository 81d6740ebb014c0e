open Wire

let statement (s : Slices.statement) =
  obj
    [
      ("id", int s.id);
      ("place", place s.place);
      ("values", string s.values);
      ("addresses", string s.addresses);
      ("claims", string s.claims);
      ("deep", string s.deep);
      ("callees", strings s.callees);
    ]

let slices =
  list @@ fun (f : Slices.t) ->
  obj
    [
      ("function", string f.name);
      ("statements", list statement f.statements);
      ("result", string f.result);
      ("whole", string f.whole);
      ("callers", string f.callers);
    ]

let failing_calls =
  list @@ fun (call : Failing_calls.t) ->
  obj
    [
      ("caller", string call.caller);
      ("stmt_id", int call.stmt_id);
      ("goal", string call.goal);
      ("witness", Encode_explanation.witness call.witness);
    ]
