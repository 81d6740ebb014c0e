open Cil_types

let labelled ~label ~loc handle = Clause.redescribe handle (fun clause -> { clause with label = Some label; loc })

let clause_text kf ({ kind; acsl; name } : Entry.clause) =
  let name = match name with Some name when kind <> Assigns && kind <> Loop_assigns -> name ^ ": " | _ -> "" in
  Printf.sprintf "%s %s%s;" (Clause_kind.keyword kind) name (Macros.expand kf acsl)

let only_one () = Refusal.refuse "give one clause of this kind in each entry"
let same a b = a.tp_kind = b.tp_kind && Show.predicate a.tp_statement = Show.predicate b.tp_statement
let is_among existing p = List.exists (fun other -> same other.ip_content p.ip_content) existing

(* Whether the locations add anything to a frame. *)
let widens existing froms =
  let text (target, _) = Show.term target.it_content in
  match (existing, froms) with
  | WritesAny, _ -> true
  | Writes [], [] -> false
  | Writes [], _ | Writes _, [] ->
    Refusal.refuse "it already has a frame, and \\nothing cannot be joined to other locations"
  | Writes known, _ -> not (List.for_all (fun from -> List.mem (text from) (List.map text known)) froms)

let single ~what ~existing ~added =
  match existing with
  | None -> true
  | Some text -> text <> added && Refusal.refuse "it already has `%s %s`, and can have only one" what text

let count_clauses spec =
  let of_behavior b =
    List.length b.b_requires + List.length b.b_post_cond + List.length b.b_extended
    + List.length
      (List.filter Fun.id
         [ b.b_assigns <> WritesAny; b.b_allocation <> FreeAllocAny; not (Cil.is_default_behavior b) ])
  in
  List.fold_left (fun n b -> n + of_behavior b) 0 spec.spec_behavior
  + List.length (Option.to_list spec.spec_variant)
  + List.length (Option.to_list spec.spec_terminates)
  + List.length (spec.spec_complete_behaviors @ spec.spec_disjoint_behaviors)

let parse_clause kf text =
  let spec = Acsl_parse.contract kf text in
  if count_clauses spec <> 1 then only_one ();
  (spec, match spec.spec_behavior with b :: _ -> b | [] -> Cil.mk_behavior ())

let find_behavior kf name = List.find_opt (fun b -> b.b_name = name) (Compat.written_spec kf).spec_behavior

let named_behaviors kf =
  List.filter_map
    (fun b -> if Cil.is_default_behavior b then None else Some b.b_name)
    (Compat.written_spec kf).spec_behavior

let require_behavior kf name =
  match find_behavior kf name with
  | Some b -> b
  | None when name = Cil.default_behavior_name -> Cil.mk_behavior ()
  | None -> Refusal.refuse "%s has no behavior '%s'; add it with kind `behavior`" (Funcs.name kf) name

let add_behavior kf ~name assumes =
  let assumption text =
    List.hd (snd (parse_clause kf (Printf.sprintf "requires %s;" (Macros.expand kf text)))).b_requires
  in
  let assumes = List.map assumption assumes in
  match find_behavior kf name with
  | Some b when List.for_all (is_among b.b_assumes) assumes && List.for_all (is_among assumes) b.b_assumes -> false
  | Some _ -> Refusal.refuse "%s already has a behavior '%s'" (Funcs.name kf) name
  | None ->
    Annotations.add_behaviors Clause.emitter kf [ Cil.mk_behavior ~name ~assumes () ];
    true

let add_coverage kf ~label (kind : Clause_kind.t) listed =
  let spec = Compat.written_spec kf in
  List.iter (fun name -> ignore (require_behavior kf name)) listed;
  let names = List.sort_uniq compare (if listed = [] then named_behaviors kf else listed) in
  if names = [] then Refusal.refuse "%s has no named behavior" (Funcs.name kf);
  let existing, add =
    if kind = Complete_behaviors then (spec.spec_complete_behaviors, Annotations.add_complete)
    else (spec.spec_disjoint_behaviors, Annotations.add_disjoint)
  in
  let is_new = not (List.mem names (List.map (List.sort_uniq compare) existing)) in
  if is_new then begin
    add Clause.emitter kf names;
    labelled ~label ~loc:(Funcs.loc kf) (Clause.Of_contract (kf, kind, names))
  end;
  is_new

let add_to_contract kf ~label ?(behavior = Cil.default_behavior_name) clause =
  let spec, parsed = parse_clause kf (clause_text kf clause) and current = Compat.written_spec kf in
  let existing = require_behavior kf behavior and label = labelled ~label ~loc:(Funcs.loc kf) in
  let add_if is_new handles add =
    if is_new then begin
      List.iter label handles;
      add ()
    end;
    is_new
  in
  let text p = Show.predicate p.ip_content.tp_statement in
  match (parsed, spec) with
  | { b_requires = [ p ]; _ }, _ ->
    add_if
      (not (is_among existing.b_requires p))
      [ Predicate p ]
      (fun () -> Annotations.add_requires Clause.emitter kf ~behavior [ p ])
  | { b_post_cond = [ (way, p) ]; _ }, _ ->
    let known = List.filter_map (fun (other, p) -> if other = way then Some p else None) existing.b_post_cond in
    add_if
      (not (is_among known p))
      [ Predicate p ]
      (fun () -> Annotations.add_ensures Clause.emitter kf ~behavior [ (way, p) ])
  | { b_assigns = Writes froms; _ }, _ ->
    let handles =
      Clause.Of_contract (kf, Assigns, [ behavior ]) :: List.map (fun (t, _) -> Clause.Location t) froms
    in
    add_if (widens existing.b_assigns froms) handles (fun () ->
        Annotations.add_assigns ~keep_empty:false Clause.emitter kf ~behavior (Writes froms))
  | _, { spec_terminates = Some p; _ } ->
    let is_new = single ~what:"terminates" ~existing:(Option.map text current.spec_terminates) ~added:(text p) in
    add_if is_new [ Predicate p ] (fun () -> Annotations.add_terminates Clause.emitter kf p)
  | _, { spec_variant = Some ((measure, _) as variant); _ } ->
    let is_new =
      single ~what:"decreases"
        ~existing:(Option.map (fun (t, _) -> Show.term t) current.spec_variant)
        ~added:(Show.term measure)
    in
    add_if is_new [ Of_contract (kf, Decreases, []) ] (fun () -> Annotations.add_decreases Clause.emitter kf variant)
  | _ -> only_one ()

(* In the source, an assertion is a statement of its own before the one that it is about. *)
let rec annotations_before ~seen stmt =
  let is_transparent s =
    match s.skind with Instr (Skip _) | Block _ | UnspecifiedSequence _ -> not (List.memq s seen) | _ -> false
  in
  Annotations.code_annot stmt
  @ List.concat_map (annotations_before ~seen:(stmt :: seen)) (List.filter is_transparent stmt.preds)

let is_new_at stmt added =
  let known = List.map (fun a -> a.annot_content) (Annotations.code_annot stmt) in
  match added with
  | AAssert ([], p) ->
    not
      (List.exists
         (fun a -> match a.annot_content with AAssert ([], q) -> same p q | _ -> false)
         (annotations_before ~seen:[] stmt))
  | AInvariant ([], true, p) -> not (List.exists (function AInvariant ([], true, q) -> same p q | _ -> false) known)
  | AAssigns ([], Writes froms) ->
    let frames = List.filter_map (function AAssigns ([], Writes known) -> Some known | _ -> None) known in
    widens (if frames = [] then WritesAny else Writes (List.concat frames)) froms
  | AVariant (t, _) ->
    single ~what:"loop variant"
      ~existing:(List.find_map (function AVariant (t, _) -> Some (Show.term t) | _ -> None) known)
      ~added:(Show.term t)
  | _ -> only_one ()

(* An assertion on a loop's own statement would be evaluated at every iteration. *)
let holder kf stmt content =
  match (content, stmt.skind) with
  | AAssert _, Loop _ ->
    let skip = Cil.mkStmtOneInstr ~valid_sid:true (Skip (Stmts.loc stmt)) in
    Anchors.insert_before kf stmt [ skip ];
    Stmts.adopt kf skip;
    skip
  | _ -> stmt

let add_to_stmt kf stmt ~label clause =
  match Annotation_text.code_annotations kf stmt (clause_text kf clause) with
  | [ annotation ] ->
    let is_new = is_new_at stmt annotation.annot_content in
    if is_new then begin
      let locations =
        match annotation.annot_content with
        | AAssigns (_, Writes froms) -> List.map (fun (t, _) -> Clause.Location t) froms
        | _ -> []
      in
      List.iter (labelled ~label ~loc:(Stmts.loc stmt)) (Annotation annotation :: locations);
      Annotations.add_code_annot ~keep_empty:false Clause.emitter ~kf
        (holder kf stmt annotation.annot_content)
        annotation
    end;
    is_new
  | _ -> only_one ()

let insert_global kf global =
  let file = Ast.get () and v = Kernel_function.get_vi kf in
  let is_it = function GFun (d, _) -> d.svar == v | GFunDecl (_, w, _) -> w == v && not v.vdefined | _ -> false in
  let rec insert = function
    | [] -> [ global ]
    | g :: rest when is_it g -> global :: g :: rest
    | g :: rest -> g :: insert rest
  in
  file.globals <- insert file.globals

let declaration =
  Str.regexp {|\b\(predicate\|lemma\|axiom\|axiomatic\|inductive\|logic [^=(;{]*[ *>]\) *\([A-Za-z_][A-Za-z0-9_]*\)|}

let declared_names text =
  let text = Basics.one_line text in
  let rec from at =
    match Str.search_forward declaration text at with
    | exception Not_found -> []
    | _ ->
      let name = Str.matched_group 2 text and next = Str.match_end () in
      name :: from next
  in
  from 0

(* Typing a definition declares it, so one whose name is taken is compared under another name. *)
let is_written kf text =
  let show = Show.with_printer Printer.pp_global_annotation and suffix = "__injected" in
  let written = List.map show (Funcs.user_annotations ()) and names = declared_names text in
  let rename text name = Str.global_replace (Str.regexp ({|\b|} ^ name ^ {|\b|})) (name ^ suffix) text in
  let is_taken name = List.exists (fun other -> List.mem name (declared_names other)) written in
  names <> [] && List.for_all is_taken names
  &&
  match Annotation_text.globals (Funcs.loc kf) (List.fold_left rename text (List.sort_uniq compare names)) with
  | renamed ->
    List.for_all (fun a -> List.mem (Str.global_replace (Str.regexp_string suffix) "" (show a)) written) renamed
  | exception Refusal.Refused _ -> false

let add_global kf text =
  let text = Macros.expand kf text and show = Show.with_printer Printer.pp_global_annotation in
  let add annotation =
    (* Frama-C 33 would give an extension a place in the preprocessed text. *)
    let annotation =
      match annotation with
      | Dextended (extension, attributes, _) -> Dextended (extension, attributes, Funcs.loc kf)
      | other -> other
    in
    let is_new =
      match annotation with
      | Dextended _ -> not (List.mem (show annotation) (List.map show (Funcs.user_annotations ())))
      | _ -> true
    in
    if is_new then begin
      Annotations.unsafe_add_global Clause.emitter annotation;
      insert_global kf (GAnnot (annotation, Funcs.loc kf))
    end;
    is_new
  in
  (not (is_written kf text)) && List.mem true (List.map add (Annotation_text.globals (Funcs.loc kf) text))
