open Cil_types

type form = Never_exits | Frees | Freeable

type fact = {
  marker : string;
  kind : Clause_kind.t;
  text : string;
  label : string option;
  place : Place.t option;
  stmt_id : int option;
  behavior : string option;
  callee : string option;
  alarm : Alarm_kind.t option;
  form : form option;
}

type t = {
  kind : Clause_kind.t;
  text : string;
  label : string option;
  loc : location;
  stmt : stmt option;
  behavior : string option;
  callee : string option;
  alarm : Alarm_kind.t option;
  form : form option;
}

type handle =
  | Predicate of identified_predicate
  | Annotation of code_annotation
  | Location of identified_term
  | Of_contract of kernel_function * Clause_kind.t * string list

let emitter =
  Emitter.create "ast-utils" [ Emitter.Code_annot; Emitter.Funspec; Emitter.Global_annot ] ~correctness:[] ~tuning:[]

let overrides = Hashtbl.create 16
let ours = Hashtbl.create 16

let key = function
  | Predicate p -> ([ "predicate" ], p.ip_id)
  | Annotation a -> ([ "code" ], a.annot_id)
  | Location t -> ([ "location" ], t.it_id)
  | Of_contract (kf, kind, behaviors) -> (Clause_kind.name kind :: behaviors, Kernel_function.get_id kf)

let redescribe handle change = Hashtbl.replace overrides (key handle) change

let is_written annotation =
  Option.is_none (Alarms.find annotation) && not (Hashtbl.mem ours annotation.annot_id)

let overridden handles clause =
  match List.find_map (fun handle -> Hashtbl.find_opt overrides (key handle)) handles with
  | Some change -> change clause
  | None -> clause

let plain kind text loc =
  { kind; text; label = None; loc; stmt = None; behavior = None; callee = None; alarm = None; form = None }

let form_of (kind : Clause_kind.t) p =
  let is_freeable p = match p.pred_content with Pfreeable _ -> true | _ -> false in
  match (kind, p.pred_content) with
  | Exits, Pfalse -> Some Never_exits
  | _ -> if List.exists is_freeable (Walk.predicates (Walk.predicate p)) then Some Freeable else None

let of_predicate (kind : Clause_kind.t) { tp_kind; tp_statement = p } =
  let prefix = match tp_kind with Assert -> "" | Check -> "check " | Admit -> "admit " in
  let keyword = Clause_kind.keyword kind in
  let words = if kind = Assert && prefix <> "" then prefix else prefix ^ keyword ^ " " in
  let kind : Clause_kind.t =
    if tp_kind = Admit then Admit else if tp_kind = Check && kind = Assert then Check else kind
  in
  { (plain kind (words ^ Show.predicate p) p.pred_loc) with label = List.nth_opt p.pred_name 0; form = form_of kind p }

let in_behavior b clause = if Cil.is_default_behavior b then clause else { clause with behavior = Some b.b_name }

let of_contract_predicate ({ ip_kind; ip_pred; _ } : Property.identified_predicate) =
  let described kind = of_predicate kind ip_pred.ip_content in
  overridden [ Predicate ip_pred ]
    (match ip_kind with
     | PKRequires b -> in_behavior b (described Requires)
     | PKAssumes b -> in_behavior b (described Assumes)
     | PKEnsures (b, Exits) -> in_behavior b (described Exits)
     | PKEnsures (b, _) -> in_behavior b (described Ensures)
     | PKTerminates -> described Terminates)

let of_code_annotation stmt annotation =
  let at_stmt kind text = plain kind text (Stmts.loc stmt) in
  overridden [ Annotation annotation ]
    (match (Alarms.find annotation, annotation.annot_content) with
     | Some alarm, AAssert (_, p) ->
       let alarm = Some (Alarm_kind.of_name (Alarms.get_name alarm)) in
       { (at_stmt Guard (Show.predicate p.tp_statement)) with alarm }
     | _, AAssert (_, p) -> of_predicate Assert p
     | _, AInvariant (_, true, p) -> of_predicate Loop_invariant p
     | _, AInvariant (_, false, p) -> of_predicate Invariant p
     | _ -> at_stmt Annotation (Show.with_printer Printer.pp_code_annotation annotation))

let of_assigns ({ ias_kf; ias_bhv; ias_froms; _ } : Property.identified_assigns) =
  let loc = Place.first_known (List.map (fun (t, _) -> t.it_content.term_loc) ias_froms) in
  let handles = List.map (fun (t, _) -> Location t) ias_froms and targets = Show.locations ias_froms in
  match ias_bhv with
  | Id_loop a -> overridden (Annotation a :: handles) (plain Loop_assigns ("loop assigns " ^ targets) loc)
  | Id_contract (_, b) ->
    overridden
      (handles @ [ Of_contract (ias_kf, Assigns, [ b.b_name ]) ])
      (in_behavior b (plain Assigns ("assigns " ^ targets) loc))

let rec describe property =
  let whole = Property.location property in
  let coverage kind ({ ic_kf; ic_bhvs; _ } : Property.identified_complete) =
    let names = Datatype.String.Set.elements ic_bhvs in
    overridden
      [ Of_contract (ic_kf, kind, names) ]
      (plain kind (Clause_kind.keyword kind ^ " " ^ String.concat ", " names) Compat.unknown_loc)
  in
  let clause =
    match (property : Property.t) with
    | IPPredicate p -> of_contract_predicate p
    | IPCodeAnnot { ica_stmt; ica_ca; _ } -> of_code_annotation ica_stmt ica_ca
    | IPAssigns assigns -> of_assigns assigns
    | IPDecrease { id_ca = Some a; id_variant = t, _; _ } ->
      overridden [ Annotation a ] (plain Loop_variant ("loop variant " ^ Show.term t) t.term_loc)
    | IPDecrease { id_kf; id_variant = t, _; _ } ->
      overridden [ Of_contract (id_kf, Decreases, []) ] (plain Decreases ("decreases " ^ Show.term t) t.term_loc)
    | IPComplete complete -> coverage Complete_behaviors complete
    | IPDisjoint disjoint -> coverage Disjoint_behaviors disjoint
    | IPLemma { il_name; il_pred; il_loc; _ } ->
      let kind : Clause_kind.t =
        match il_pred.tp_kind with Assert -> Lemma | Check -> Check_lemma | Admit -> Axiom
      in
      let word = if kind = Axiom then "axiom" else "lemma" in
      let text = Printf.sprintf "%s %s: %s" word il_name (Show.predicate il_pred.tp_statement) in
      { (plain kind text il_loc) with label = Some il_name }
    | IPPropertyInstance { ii_ip; ii_stmt; _ } ->
      let callee = Option.map Funcs.name (Property.get_kf ii_ip) in
      { (describe ii_ip) with kind = Call_requires; loc = Stmts.loc ii_stmt; callee }
    | IPFrom _ -> plain From (Show.with_printer Property.pretty property) whole
    | IPAllocation _ -> plain Allocation (Show.with_printer Property.pretty property) whole
    | IPBehavior { ib_bhv; _ } -> plain Behavior ("behavior " ^ ib_bhv.b_name) whole
    | IPExtended _ -> plain Extension (Show.with_printer Property.pretty property) whole
    | IPOther { io_name; _ } -> plain Other io_name whole
    | _ -> plain Other (Show.with_printer Property.pretty property) whole
  in
  let stmt =
    match (property, Property.get_kinstr property) with
    | IPOther { io_loc = OLStmt (_, stmt); _ }, _ | _, Kstmt stmt -> Some stmt
    | _ -> None
  in
  let fallbacks =
    List.map Stmts.loc (Option.to_list stmt) @ List.map Funcs.loc (Option.to_list (Property.get_kf property))
  in
  { clause with stmt; loc = Place.first_known (clause.loc :: fallbacks) }

let marker ~owner clause =
  let optional = Option.value ~default:"" in
  let parts =
    [ clause.text; optional (Option.map Stmts.key clause.stmt); optional clause.behavior; optional clause.callee ]
  in
  Printf.sprintf "%s:%s:%s" owner (Clause_kind.name clause.kind) (Sha256.short 10 (String.concat "\n" parts))

let fact ~owner ({ kind; text; label; loc; stmt; behavior; callee; alarm; form } as clause) : fact =
  {
    marker = marker ~owner clause;
    kind;
    text;
    label;
    place = Place.of_loc loc;
    stmt_id = Option.bind stmt Stmts.id;
    behavior;
    callee;
    alarm;
    form;
  }

let add ?(describe = Fun.id) kf stmt content =
  let annotation = Logic_const.new_code_annotation content in
  Hashtbl.replace ours annotation.annot_id ();
  redescribe (Annotation annotation) describe;
  Annotations.add_code_annot emitter ~kf stmt annotation;
  annotation

let assert_as ~kind ~text ?loc ?label ?alarm tp_kind kf stmt tp_statement =
  let describe _ = { (plain kind text (Option.value loc ~default:(Stmts.loc stmt))) with label; alarm } in
  ignore (add ~describe kf stmt (AAssert ([], { tp_kind; tp_statement })))

let admit kf stmt tp_statement = ignore (add kf stmt (AAssert ([], { tp_kind = Admit; tp_statement })))

let of_function kf =
  Property.ip_of_spec kf Kglobal ~active:[] (Compat.written_spec kf)
  @ List.concat_map (fun (stmt, a) -> Property.ip_of_code_annot kf stmt a) (Funcs.code_annotations kf)
