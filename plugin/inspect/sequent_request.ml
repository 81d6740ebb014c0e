let owner id = List.hd (String.split_on_char ':' id)

let sequents request =
  ignore (Verify.prepare request);
  let wp = Wire.member "wp" request and ids = Wire.get_strings "goals" request in
  Goals.configure wp;
  let options = Goals.options wp in
  let describe (goal : Goals.t) =
    if List.mem goal.id ids then Some (goal.id, Wire.obj (Sequent_text.describe ~bytes:(Wire.get_int "bytes" request) goal.vc)) else None
  in
  (* Generating goals changes the AST, so each function and lemma gets a copy. *)
  let apart generate =
    match Worker.compute (fun () -> `Assoc (List.filter_map describe (generate ()))) with
    | Ok (`Assoc found) -> found
    | Ok _ -> []
    | Error text -> raise (Wire.Refused text)
  in
  let of_function kf =
    apart (fun () ->
        Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
        Goals.of_function options kf)
  in
  let of_lemma lemma =
    let prefix = Clause.marker ~owner:"" (Clause.describe lemma) in
    if List.exists (Basics.starts_with ~prefix) ids then apart (fun () -> Goals.of_lemma options lemma) else []
  in
  let functions = List.filter_map Funcs.find_opt (List.sort_uniq compare (List.map owner ids)) in
  `Assoc (List.concat_map of_function functions @ List.concat_map of_lemma (Goals.lemmas ()))

let () = Request.register "sequents" Request.Forked sequents
