type fit = {
  added : Ghost_code.added option;
  function_place : Place.t option;
  place : Place.t option;
  anchor : Entry.anchor option;
  position : Anchors.position option;
  names : string list;
}

(* What an entry may refer to comes before it. *)
let stage (entry : Entry.t) =
  match entry.content with
  | Ghost_global _ | Ghost_formal _ -> 0
  | Logic _ -> 1
  | Ghost_lemma_function _ -> 2
  | Ghost_stmt _ | Ghost_loop _ -> 3
  | New_behavior _ -> 4
  | In_contract _ | Coverage _ | At_stmt _ -> 5

let in_stages entries =
  List.stable_sort (fun (_, a) (_, b) -> compare (stage a) (stage b)) (List.mapi (fun i entry -> (i, entry)) entries)

let apply ~positions ({ label; owner; content; _ } : Entry.t) =
  let kf = Funcs.find owner in
  let function_place = Place.of_loc (Funcs.loc kf) in
  let in_function added =
    { added; function_place; place = function_place; anchor = None; position = None; names = [] }
  in
  let of_clause is_new = if is_new then Some Ghost_code.nothing else None in
  let with_body add = if Funcs.is_user_code kf then add () else Refusal.refuse "%s has no body" (Funcs.name kf) in
  let at_stmt ?(want_loop = false) anchor add =
    with_body @@ fun () ->
    let stmt = Anchors.resolve kf ~want_loop anchor in
    let position = if positions then Anchors.position kf stmt else None and anchor = Some (Anchors.lasting kf stmt) in
    { (in_function (add stmt)) with anchor; place = Place.of_loc (Stmts.loc stmt); position }
  in
  if Funcs.is_libc kf then Refusal.refuse "%s belongs to libc" (Funcs.name kf);
  match content with
  | In_contract (clause, behavior) ->
    in_function (of_clause (Injected_clauses.add_to_contract kf ~label ?behavior clause))
  | New_behavior { name; assumes } -> in_function (of_clause (Injected_clauses.add_behavior kf ~name assumes))
  | Coverage (kind, behaviors) -> in_function (of_clause (Injected_clauses.add_coverage kf ~label kind behaviors))
  | At_stmt (anchor, clause) ->
    at_stmt ~want_loop:(clause.kind <> Assert) anchor (fun stmt ->
        of_clause (Injected_clauses.add_to_stmt kf stmt ~label clause))
  | Logic text ->
    {
      (in_function (of_clause (Injected_clauses.add_global kf text))) with
      names = Injected_clauses.declared_names text;
    }
  | Ghost_stmt (anchor, step) -> at_stmt anchor (fun stmt -> Ghost_code.add_stmt kf stmt step)
  | Ghost_loop (anchor, loop) -> at_stmt anchor (fun stmt -> Ghost_code.add_loop kf stmt ~label loop)
  | Ghost_global (variable, value) -> with_body (fun () -> in_function (Ghost_code.add_global kf variable value))
  | Ghost_formal (variable, where) -> with_body (fun () -> in_function (Ghost_code.add_formal kf variable ~where))
  | Ghost_lemma_function lemma -> with_body (fun () -> in_function (Ghost_code.add_lemma_function kf ~label lemma))

let apply_all entries =
  let strictly (_, (entry : Entry.t)) =
    try ignore (apply ~positions:false entry)
    with Refusal.Refused why -> Refusal.refuse "the injected annotation %s does not apply: %s" entry.label why
  in
  List.iter strictly (in_stages entries)

let fit ~positions entries =
  let leniently (index, entry) =
    (index, try Ok (apply ~positions entry) with failure -> Error (Worker.explain failure))
  in
  List.map snd (List.sort compare (List.map leniently (in_stages entries)))
