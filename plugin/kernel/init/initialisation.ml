open Cil_types
module L = Logic_const

type purpose =
  | Verdict
  | Own_reads
  | Lemmas of { for_callers : bool; lemmas : Init_lemmas.lemma list }
  | Enough of Parts.root * Init_claim.t list

let annotate kf stmt ~describe content = ignore (Clause.add ~describe kf stmt content)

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
  Clause.admit kf entry (L.pands (List.map (fun claim -> Init_claim.predicate claim) claims))

let guard kf = Init_guards.add ~strict:Parts.is_own kf (Init_calls.flow kf)

let add ~focus purpose kf =
  Init_calls.refresh kf;
  let flow = Init_calls.flow kf and first = Init_lemmas.label 0 in
  let for_callers = match purpose with Verdict | Own_reads -> false | Lemmas it -> it.for_callers | Enough _ -> true in
  let focus = focus ~for_callers kf in
  let state_invariants () =
    List.iter (function Init_lemmas.Invariant _ as it -> state kf it | _ -> ()) (Init_lemmas.of_function kf)
  in
  (* Or WP takes a structure that is passed by value to be uninitialised. *)
  List.iter (fun v -> if Layout.is_aggregate v.vtype then v.vdefined <- true) (Kernel_function.get_formals kf);
  Init_guards.add ?label:(match purpose with Own_reads -> Some first | _ -> None) ~strict:Parts.is_own kf flow;
  (match purpose with
   | Own_reads -> ()
   | Verdict -> state_invariants ()
   | Lemmas { lemmas; _ } -> List.iteri (fun rank -> state ~label:(Init_lemmas.label rank) kf) lemmas
   | Enough (root, claims) ->
     state_invariants ();
     Init_guards.add ~label:first ~strict:(Parts.same_root root) kf flow;
     assume_on_entry kf claims);
  Option.iter (Init_facts.add kf flow) focus
