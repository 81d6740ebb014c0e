let slices run ~entry =
  let entry = Option.map Funcs.find entry in
  Refusal.unless_error (Worker.compute (fun () -> Slices.of_functions ?entry (Run.own_functions run)))

let finish (wp : Plan.wp) stage ~on_calls ~on_reopened =
  let run = Wp_stage.run stage in
  let open_goals (job, result) =
    match Wp_stage.subject job with Function kf -> Some (kf, Proof_result.open_goals result) | Lemma _ -> None
  in
  Failing_calls.start wp.goals run (List.filter_map open_goals (Wp_stage.ended stage)) ~on_found:on_calls;
  Reproof.run run stage ~on_report:(fun proof ->
      if Share.has run.share (Wp_stage.name proof.subject) then on_reopened proof);
  Worker_pool.run run.pool
