(* What an entry may refer to comes before it. *)
let stage entry =
  match Wire.get_string "kind" entry with
  | "ghost_global" | "ghost_formal" -> 0
  | "global" -> 1
  | "ghost_lemma_function" -> 2
  | "ghost_stmt" | "ghost_loop" -> 3
  | "behavior" -> 4
  | _ -> 5

let in_stages entries = List.stable_sort (fun (_, a) (_, b) -> compare (stage a) (stage b)) (List.mapi (fun i entry -> (i, entry)) entries)

let apply ~positions entry =
  let kf = Funcs.find (Wire.get_string "function" entry) in
  let kind = Wire.get_string "kind" entry and label = Wire.get_string "label" entry in
  let of_clause is_new = if is_new then Some [] else None in
  let require_body () = if not (Funcs.is_user_code kf) then Wire.refuse "%s has no body" (Funcs.name kf) in
  let at_stmt add =
    require_body ();
    let stmt = Anchors.resolve kf ~want_loop:(Basics.starts_with ~prefix:"loop_" kind) (Wire.member "anchor" entry) in
    let position = if positions then Anchors.position kf stmt else `Null in
    (add stmt, [ ("anchor", Anchors.json kf stmt); ("place", Place.json (Stmts.loc stmt)); ("position", position) ])
  in
  let with_body add =
    require_body ();
    (add entry, [])
  in
  if Funcs.is_libc kf then Wire.refuse "%s belongs to libc" (Funcs.name kf);
  let added, whereabouts =
    match kind with
    | "assert" | "loop_invariant" | "loop_assigns" | "loop_variant" -> at_stmt (fun s -> of_clause (Injected_clauses.add_to_stmt kf s ~label ~kind entry))
    | "ghost_stmt" -> at_stmt (fun stmt -> Ghost_code.add_stmt kf stmt entry)
    | "ghost_loop" -> at_stmt (fun stmt -> Ghost_code.add_loop kf stmt ~label entry)
    | "ghost_global" -> with_body (Ghost_code.add_global kf)
    | "ghost_formal" -> with_body (Ghost_code.add_formal kf)
    | "ghost_lemma_function" -> with_body (Ghost_code.add_lemma_function kf ~label)
    | "global" ->
      let text = Wire.get_string "acsl" entry in
      (of_clause (Injected_clauses.add_global kf text), [ ("names", Wire.list Wire.string (Injected_clauses.declared_names text)) ])
    | _ -> (of_clause (Injected_clauses.add_to_contract kf ~label ~kind entry), [])
  in
  let function_place = Place.json (Funcs.loc kf) in
  Wire.extend
    (Wire.obj [ ("present", Wire.bool (Option.is_none added)); ("function_place", function_place); ("place", function_place) ])
    (whereabouts @ Option.value added ~default:[])

let apply_all entries =
  let strictly (_, entry) =
    try ignore (apply ~positions:false entry)
    with Wire.Refused why -> Wire.refuse "the injected annotation %s does not apply: %s" (Wire.get_string "label" entry) why
  in
  List.iter strictly (in_stages entries)

let fit request =
  let leniently (index, entry) =
    try (index, apply ~positions:(Wire.get_bool "positions" request) entry)
    with failure -> (index, Wire.obj [ ("error", Wire.string (Worker.explain failure)) ])
  in
  `List (List.map snd (List.sort compare (List.map leniently (in_stages (Wire.get_list "entries" request)))))

let () =
  Request.on_annotations apply_all;
  Request.register "fit" Request.Forked fit
