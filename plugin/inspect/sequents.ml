let owner id = List.hd (String.split_on_char ':' id)

let find (plan : Plan.t) ~ids ~bytes =
  ignore (Passes.prepare plan);
  let options = match plan.wp with Some wp -> wp.goals | None -> Refusal.refuse "WP did not run" in
  Goals.configure options;
  let describe (goal : Goals.t) =
    if List.mem goal.id ids then Some (goal.id, Wire.obj (Sequent_text.describe ~bytes goal.vc)) else None
  in
  (* Generating goals changes the AST, so each function and lemma gets a copy. *)
  let apart generate = Refusal.unless_error (Worker.compute (fun () -> List.filter_map describe (generate ()))) in
  let of_function kf =
    apart (fun () ->
        Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
        Advisor.goals options kf)
  in
  let of_lemma lemma =
    let prefix = Clause.marker ~owner:"" (Clause.describe lemma) in
    if List.exists (Basics.starts_with ~prefix) ids then apart (fun () -> Goals.of_lemma options lemma) else []
  in
  let functions = List.filter_map Funcs.find_opt (List.sort_uniq compare (List.map owner ids)) in
  Wire.obj (List.concat_map of_function functions @ List.concat_map of_lemma (Goals.lemmas ()))
