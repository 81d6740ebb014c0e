open Cil_types
module L = Logic_const

type purpose =
  | Verdict
  | Own_reads
  | Own_lemmas of Init_lemmas.lemma list
  | Callers_lemmas of Init_lemmas.lemma list
  | Enough of Parts.root * Init_claim.t list

let purpose = ref Verdict
let aim_at next = purpose := next
let open_demands kf = List.filter (Init_guards.is_open ~strict:Parts.is_own) (Init_calls.flow kf).demands

let speaks_of_it kf =
  let mentions piece =
    List.exists (fun p -> match p.pred_content with Pinitialized _ -> true | _ -> false) (Walk.predicates piece)
  in
  let requires f = List.concat_map (fun b -> b.b_requires) (Compat.written_spec f).spec_behavior in
  mentions (fun visitor -> Uses.visit_function visitor kf)
  || mentions
    (Walk.all
       (List.map (fun p -> Walk.predicate p.ip_content.tp_statement) (List.concat_map requires (Calls.callees kf))))

let watched_for_reads kf =
  let flow = Init_calls.flow kf in
  let is_result (d : Init_flow.demand) = match d.cause with Stored _ -> true | _ -> false in
  match open_demands kf with
  | [] -> None
  | demands when List.for_all is_result demands -> Some (fun _ -> false)
  | demands ->
    let roots =
      List.concat_map (fun (d : Init_flow.demand) -> List.map (fun (p : Parts.t) -> p.root) d.doubtful) demands
    in
    let is_doubted root = Parts.is_own root && List.exists (Parts.same_root root) roots in
    let is_copied = List.exists (fun (_, v) -> is_doubted (Variable v)) flow.travels in
    Some
      (function
        | Parts.Variable v when is_copied && Init_summary.is_aggregate v.vtype -> true
        | root -> is_doubted root)

let watched kf = if speaks_of_it kf then Some (function Parts.Static -> false | _ -> true) else watched_for_reads kf

let watched_for_callers kf =
  let own = Option.value (watched kf) ~default:(fun _ -> false) in
  function
  | Parts.Static -> false
  | Variable v as root -> v.vaddrof || Init_summary.is_aggregate v.vtype || own root
  | Pointee _ | Heap | Loaded -> true

let helpers kf =
  match if Funcs.is_user_code kf then watched kf else None with
  | None -> []
  | Some watched ->
    let calls =
      List.filter (Init_facts.may_initialise ~watched (Init_calls.flow kf)) (Funcs.statements kf)
      @ List.map (fun (d : Init_flow.demand) -> d.stmt) (open_demands kf)
    in
    List.filter (fun f -> f != kf && Funcs.is_user_code f) (Calls.closure (List.concat_map Calls.targets calls))

let annotate kf stmt ~describe content =
  let annotation = L.new_code_annotation content in
  Clause.redescribe (Annotation annotation) describe;
  Annotations.add_code_annot Clause.emitter ~kf stmt annotation

let state ?label kf : Init_lemmas.lemma -> unit =
  let describe (clause : Clause.t) = { clause with label } and named = Init_lemmas.named ?label in
  function
  | Invariant (loop, claim) ->
    annotate kf loop ~describe
      (AInvariant ([], true, { tp_kind = Assert; tp_statement = named (Init_claim.predicate claim) }))
  | Ensures claim ->
    let clause = L.new_predicate (named (Init_claim.predicate claim)) in
    Clause.redescribe (Predicate clause) describe;
    Annotations.add_ensures Clause.emitter kf [ (Normal, clause) ]
  | Returns claim -> (
      let return = Kernel_function.find_return kf in
      match return.skind with
      | Return (Some { enode = Lval lval; _ }, _) ->
        let formal t = L.tat (t, L.pre_label) in
        let p = Init_lemmas.on_result claim ~result:(Logic_utils.lval_to_term_lval lval) ~formal in
        annotate kf return ~describe (AAssert ([], { tp_kind = Check; tp_statement = named p }))
      | _ -> ())

let assume_on_entry kf claims =
  let body = (Kernel_function.get_definition kf).sbody in
  let entry = Cil.mkStmtOneInstr ~valid_sid:true (Skip (Funcs.loc kf)) in
  body.bstmts <- entry :: body.bstmts;
  Stmts.rebuild_cfg kf;
  let p = L.pands (List.map (fun claim -> Init_claim.predicate claim) claims) in
  annotate kf entry ~describe:Fun.id (AAssert ([], { tp_kind = Admit; tp_statement = p }))

let guard kf = Init_guards.add ~strict:Parts.is_own kf (Init_calls.flow kf)

let add kf =
  Init_calls.refresh kf;
  let flow = Init_calls.flow kf and own = watched kf and for_callers = lazy (watched_for_callers kf) in
  let invariants =
    List.filter (function Init_lemmas.Invariant _ -> true | _ -> false) (Init_lemmas.of_function kf)
  in
  let try_all = List.iteri (fun rank -> state ~label:(Init_lemmas.label (string_of_int rank)) kf) in
  (* Or WP takes a structure that is passed by value to be uninitialised. *)
  List.iter (fun v -> if Init_summary.is_aggregate v.vtype then v.vdefined <- true) (Kernel_function.get_formals kf);
  let watched =
    match !purpose with
    | Verdict | Own_reads | Own_lemmas _ -> own
    | Callers_lemmas _ | Enough _ -> Some (Lazy.force for_callers)
  in
  (match !purpose with
   | Own_reads -> Init_guards.add ~label:(Init_lemmas.label "0") ~strict:Parts.is_own kf flow
   | _ -> guard kf);
  (match !purpose with
   | Own_reads -> ()
   | Verdict -> List.iter (state kf) invariants
   | Own_lemmas lemmas | Callers_lemmas lemmas -> try_all lemmas
   | Enough (root, claims) ->
     List.iter (state kf) invariants;
     let demands = List.filter (Init_guards.is_open ~strict:(Parts.same_root root)) flow.demands in
     Init_guards.add ~label:(Init_lemmas.label "0") ~strict:(Parts.same_root root) kf { flow with demands };
     assume_on_entry kf claims);
  Option.iter (fun watched -> Init_facts.add ~watched kf flow) watched
