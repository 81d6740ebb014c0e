let eva_callstacks stmt =
  let calls (stack, request) = (Eva.Callstack.to_call_list stack |> List.rev, request) in
  List.map calls (Eva.Results.by_callstack (Eva.Results.before stmt))
