open Cil_types

type turn = { entered : Store.t; current : Store.t }

type t = {
  pre : Term_run.env;
  library_calls : int;  (** before this call *)
  mutable passed : (stmt * Store.t) list;
  mutable turns : (stmt * turn) list;
}

let function_of call = call.pre.frame.kf

let spec =
  let find = Basics.memoised Kernel_function.get_id Compat.written_spec in
  fun call -> find (function_of call)

let behaviors call = (spec call).spec_behavior

let annotations =
  Basics.memoised
    (fun stmt -> stmt.sid)
    (fun stmt -> List.sort (fun a b -> compare a.annot_id b.annot_id) (Annotations.code_annot stmt))

let statement p = p.ip_content.tp_statement
let assumed b = Logic_const.pands (List.map statement b.b_assumes)
let pass call stmt = call.passed <- (stmt, Run_state.store call.pre.run) :: List.remove_assq stmt call.passed

let env_at call stmt =
  let here = Run_state.store call.pre.run in
  let found table key =
    match List.assq_opt key table with Some found -> found | None -> raise (Datum.Unsupported "a label")
  in
  let turn () =
    found call.turns
      (match stmt.skind with Loop _ -> stmt | _ -> Kernel_function.find_enclosing_loop (function_of call) stmt)
  in
  let label = function
    | BuiltinLabel Post -> here
    | BuiltinLabel LoopEntry -> (turn ()).entered
    | BuiltinLabel LoopCurrent -> (turn ()).current
    | StmtLabel target ->
      if Given_inputs.is_symbolic call.pre.run.inputs then
        Run_state.note_gap call.pre.run "a label that some executions may not pass";
      found call.passed !target
    | other -> call.pre.label other
  in
  { call.pre with here; label }

let report call ?phase ?values where (clause : unit -> Clause.t) =
  if not (Number.is_false where) then
    let clause = clause () in
    Run_state.report call.pre.run where ?values
      (Clause (clause, phase))
      (fun () ->
         let keyword = Clause_kind.keyword (if clause.kind = Call_requires then Requires else clause.kind) ^ " " in
         let callee = Option.fold ~none:"" ~some:(( ^ ) " in this call of ") clause.callee in
         Printf.sprintf "`%s%s` is false%s"
           (if clause.kind = Allocation || Basics.starts_with ~prefix:keyword clause.text then "" else keyword)
           clause.text callee)

let doubt call where = Run_state.note_gap call.pre.run ~where "an annotation that a run cannot evaluate"

let start (pre : Term_run.env) =
  let call = { pre; library_calls = pre.run.library_calls; passed = []; turns = [] } in
  let is_unchecked b =
    b.b_allocation != FreeAllocAny || b.b_extended != []
    || List.exists (fun (kind, _) -> kind <> Normal) b.b_post_cond
  in
  if List.exists is_unchecked (behaviors call) then doubt call Number.one;
  call

(* The condition that one of these behaviors is the case. *)
let applies call behaviors =
  let is_the_case b =
    let { yes; no } : Acsl_run.truth = Acsl_run.truth call.pre (assumed b) in
    doubt call (Number.not_ (Number.either yes no));
    yes
  in
  Number.any (List.map is_the_case behaviors)

let cases kf = List.filter (fun b -> not (Cil.is_default_behavior b)) (Compat.written_spec kf).spec_behavior

let is_the_case (pre : Term_run.env) b =
  Run_state.quietly pre.run (fun run -> Number.is_true (Acsl_run.truth { pre with run } (assumed b)).yes) = Some true

let named call names =
  if names = [] then Number.one else applies call (List.filter (fun b -> List.mem b.b_name names) (behaviors call))

(* Gives the condition that it fails. *)
let check call ?phase ~where (env : Term_run.env) p clause =
  if Number.is_false where then Number.zero
  else
    let { yes; no } : Acsl_run.truth = Acsl_run.truth env p in
    let values () =
      let notes = ref [] in
      ignore (Acsl_run.truth { env with notes = Some notes } p);
      List.filter_map
        (fun (name, value) -> Option.map (fun text -> (Lazy.force name, text)) (Value_text.of_term value))
        (List.rev !notes)
    in
    doubt call (Number.both where (Number.not_ (Number.either yes no)));
    report call ?phase ~values (Number.both where no) clause;
    Number.both where no

let describe call stmt annotation () =
  Clause.describe (List.hd (Property.ip_of_code_annot (function_of call) stmt annotation))

let assertions call ~only_admitted stmt =
  let run = call.pre.run in
  let is_fatal annotation =
    match annotation.annot_content with
    | AAssert (names, { tp_kind = Admit; tp_statement }) ->
      if (describe call stmt annotation ()).kind = Admit then begin
        let { yes; no } : Acsl_run.truth = Acsl_run.truth (env_at call stmt) tp_statement
        and where = named call names in
        Run_state.require run (Number.implies where (Number.either yes no)) "an admit that a run cannot evaluate";
        Run_state.assume run (Number.implies where yes)
      end;
      Number.zero
    | AAssert (names, p) when not only_admitted ->
      let fails =
        check call ~where:(named call names) (env_at call stmt) p.tp_statement (describe call stmt annotation)
      in
      if Number.is_false fails || Alarms.find annotation = None then Number.zero else fails
    | AStmtSpec _ | AInvariant (_, false, _) | AAllocation _ | AExtended (_, _, { ext_has_status = true; _ }) ->
      doubt call Number.one;
      Number.zero
    | _ -> Number.zero
  in
  match annotations stmt with
  | [] -> ()
  | all -> Run_state.assume run (Number.not_ (Number.any (List.map is_fatal all)))

(* A frame is broken only by a cell that holds another value, and that none of the states lets it write. *)
let check_frame call ~where ?(is_own = fun _ -> false) ~since (envs : Term_run.env list) froms clause =
  let run = call.pre.run in
  let of_env env =
    Acsl_run.attempt env (fun env -> List.concat_map (fun (t, _) -> Term_run.locations env t.it_content) froms)
  in
  let found = List.filter_map of_env envs in
  (* ACSL names the state of libc by variables of which a run knows nothing. *)
  if run.library_calls > call.library_calls then doubt call where;
  if List.compare_lengths found envs <> 0 then doubt call where
  else
    let allowed = List.concat_map fst found and is_known = Number.all (List.map snd found) in
    let is_exact (t, _) =
      match t.it_content.term_node with TLval (TResult _, _) -> true | _ -> Term_run.names_no_bit_field t.it_content
    in
    let surely_allowed = if List.for_all is_exact froms then fst (List.hd (List.rev found)) else [] in
    let check_cell (block, start, size, differs) =
      let first = Number.of_int start and limit = Number.of_int (start + size) in
      let some spans holds =
        Number.any
          (List.map
             (fun ((p : Datum.scalar), bytes) ->
                Number.both (Datum.points_into p block) (holds p.number (Number.add p.number bytes)))
             spans)
      in
      let covers low high = Number.both (Number.at_most low first) (Number.at_most limit high) in
      let touches low high = Number.all [ Number.less low high; Number.less low limit; Number.less first high ] in
      let values () =
        List.map
          (fun text -> ("written", text))
          (Option.to_list (Value_text.of_pointer (Datum.shift (Datum.start block) first)))
      in
      if not (is_own block || Libc_state.is_hidden block) then begin
        doubt call (Number.all [ where; differs; Number.not_ (Number.both is_known (some surely_allowed covers)) ]);
        report call ~values (Number.all [ where; is_known; differs; Number.not_ (some allowed touches) ]) clause
      end
    in
    let changes = Store.changes ~before:since (Run_state.store run) in
    Run_state.spend run (List.length changes);
    List.iter check_cell changes

let check_variant call (env : Term_run.env) measure clause ~earlier =
  let measured env = Acsl_run.attempt env (fun env -> Acsl_numbers.to_int (Term_run.value env measure)) in
  match (measured { env with here = earlier }, measured env) with
  | Some (first, known), Some (second, also_known) ->
    let values () =
      [ ("before the turn", Z.to_string (Number.low first)); ("after the turn", Z.to_string (Number.low second)) ]
    in
    let known = Number.both known also_known in
    doubt call (Number.not_ known);
    report call ~phase:Nonnegative ~values (Number.both known (Number.less first Number.zero)) clause;
    report call ~phase:Decreases ~values (Number.both known (Number.at_most first second)) clause
  | _ -> doubt call Number.one

let loop_head call ~again stmt =
  let run = call.pre.run and before = List.assq_opt stmt call.turns in
  let current = Run_state.store run and last = if again then before else None in
  let entered = Option.fold ~none:current ~some:(fun turn -> turn.entered) last in
  call.turns <- (stmt, { entered; current }) :: List.remove_assq stmt call.turns;
  let env = env_at call stmt and phase : Goal_wording.phase = if again then Preserved else Entry in
  let check annotation =
    let clause = describe call stmt annotation in
    match (annotation.annot_content, last) with
    | AInvariant (names, true, p), _ -> ignore (check call ~phase ~where:(named call names) env p.tp_statement clause)
    | AVariant (measure, None), Some last when run.settings.termination ->
      check_variant call env measure clause ~earlier:last.current
    | AAssigns (names, Writes froms), Some last ->
      let envs = List.map (fun here -> { env with here }) [ entered; last.current; current ] in
      check_frame call ~where:(named call names) ~since:entered envs froms clause
    | _ -> ()
  in
  List.iter check (annotations stmt)

(* What a function may allocate is not checked. *)
let check_frees call ~where frees (described : unit -> Clause.t) =
  let listed =
    if frees == [] then "\\nothing" else String.concat ", " (List.map (fun t -> Show.term t.it_content) frees)
  in
  let clause () = { (described ()) with text = "frees " ^ listed } in
  let before = call.pre.here and now = Run_state.store call.pre.run in
  let check (spans, known) block =
    let is_listed = Number.any (List.map (fun (pointer, _) -> Datum.points_into pointer block) spans) in
    let is_freed = Number.both (Store.is_alive before block) (Number.not_ (Store.is_alive now block)) in
    match block.Datum.origin with
    | Allocated _ -> report call (Number.all [ where; known; is_freed; Number.not_ is_listed ]) clause
    | _ -> ()
  in
  Acsl_run.attempt call.pre (fun env -> List.concat_map (fun t -> Term_run.spans env t.it_content) frees)
  |> Option.iter (fun listed -> List.iter (check listed) (Store.blocks before))

let behaviors_cover call =
  let kf = function_of call in
  let spec = spec call and is_case b = not (Cil.is_default_behavior b) in
  let cases names =
    List.filter (fun b -> if names = [] then is_case b else List.mem b.b_name names) (behaviors call)
  in
  let rec pairs = function
    | [] -> []
    | a :: rest -> List.map (fun b -> Logic_const.pand (assumed a, assumed b)) rest @ pairs rest
  in
  let check p property = ignore (check call ~where:Number.one call.pre p (fun () -> Clause.describe (property ()))) in
  let complete names =
    check
      (Logic_const.pors (List.map assumed (cases names)))
      (fun () -> Property.ip_of_complete kf Kglobal ~active:[] names)
  and disjoint names =
    check
      (Logic_const.pnot (Logic_const.pors (pairs (cases names))))
      (fun () -> Property.ip_of_disjoint kf Kglobal ~active:[] names)
  in
  List.iter complete spec.spec_complete_behaviors;
  List.iter disjoint spec.spec_disjoint_behaviors

let postconditions call stmt result =
  let kf = function_of call in
  let of_behavior b =
    let env = { (env_at call stmt) with result } and where = applies call [ b ] in
    let ensures (kind, p) =
      let clause () = Clause.describe (Property.ip_of_ensures kf Kglobal b (kind, p)) in
      if kind = Normal then ignore (check call ~where env (statement p) clause)
    and frame () = Clause.describe (Option.get (Property.ip_assigns_of_behavior kf Kglobal ~active:[] b)) in
    let is_own block = Hashtbl.fold (fun _ own found -> found || own == block) env.frame.locals false in
    let allocation () = Clause.describe (Option.get (Property.ip_allocation_of_behavior kf Kglobal ~active:[] b)) in
    List.iter ensures b.b_post_cond;
    (match b.b_allocation with
     | FreeAlloc (frees, _) -> check_frees call ~where frees allocation
     | FreeAllocAny -> ());
    match b.b_assigns with
    | Writes froms when not (Number.is_false where) ->
      check_frame call ~where ~is_own ~since:call.pre.here [ call.pre ] froms frame
    | _ -> ()
  in
  List.iter of_behavior (behaviors call)

let preconditions call ~call:stmt =
  let callee = function_of call in
  let of_clause b p =
    let clause () =
      let own = Clause.describe (Property.ip_of_requires callee Kglobal b p) in
      { own with kind = Call_requires; stmt = Some stmt; callee = Some (Funcs.name callee) }
    in
    ignore (check call ~where:(applies call [ b ]) call.pre (statement p) clause)
  in
  List.iter (fun b -> List.iter (of_clause b) b.b_requires) (behaviors call)
