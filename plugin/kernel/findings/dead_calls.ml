let contradicted kf probes =
  let proved kind = List.filter (fun (it : Proof_result.goal) -> it.clause.kind = kind && Proof_result.is_valid it) in
  let code = proved Smoke_code probes and calls = proved Smoke_call probes in
  let is_at stmt (probe : Proof_result.goal) = probe.clause.stmt_id <> None && probe.clause.stmt_id = Stmts.id stmt in
  let is_contradicted (call : Proof_result.goal) =
    let is_reached =
      Control_flow.is_reached kf ~goes_on:(fun stmt -> not (List.exists (is_at stmt) (code @ calls)))
    in
    match Option.bind call.clause.stmt_id (Stmts.find kf) with
    | Some stmt -> is_reached stmt && not (List.exists (is_at stmt) code)
    | None -> true
  in
  List.filter_map
    (fun (call : Proof_result.goal) ->
       if call.clause.callee <> None && is_contradicted call then Some call.id else None)
    calls
