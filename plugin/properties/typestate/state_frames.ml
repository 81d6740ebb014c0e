open Cil_types

let rec inside stmt =
  let in_block block = List.concat_map inside block.bstmts in
  stmt
  ::
  (match stmt.skind with
   | Block block | Loop (_, block, _, _, _) | Switch (_, block, _, _) -> in_block block
   | If (_, yes, no, _) -> in_block yes @ in_block no
   | UnspecifiedSequence parts -> List.concat_map (fun (part, _, _, _, _) -> inside part) parts
   | _ -> [])

let declares machine kf stmt =
  let blocks =
    match stmt.skind with
    | Block b | Loop (_, b, _, _, _) | Switch (_, b, _, _) -> [ b ]
    | If (_, a, b, _) -> [ a; b ]
    | _ -> []
  in
  List.concat_map (Events.owned machine kf) blocks

let changes_itself machine kf stmt =
  declares machine kf stmt <> []
  || match Events.of_stmt machine stmt with Some (Step _ | Allocate _) -> true | Some (Free _) | None -> false

let may_change machine ~promisers kf =
  let directly kf =
    List.memq kf promisers
    || Machine.object_formals machine kf <> []
    || Funcs.is_user_code kf
       && (Events.owned machine kf (Kernel_function.get_definition kf).sbody <> []
           || List.exists (changes_itself machine kf) (Funcs.statements kf))
  in
  List.exists directly (Calls.closure [ kf ])

let is_assigned v stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Set ((Var w, _), _, _) | Local_init (w, _, _)), _ | _, Some { result = Some (Var w, _); _ } -> w == v
  | _ -> false

(* The address means the same before and after the statements. *)
let is_stable kf statements ~may_read address =
  let is_constant t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, _) ->
      may_read v && not (v.vglob || Code_edit.escapes kf v || List.exists (is_assigned v) statements)
    | TLval _ -> false
    | _ -> true
  in
  List.for_all is_constant (Terms.subterms address)

let rec variable_of t =
  match (Formula.bare t).term_node with
  | TAddrOf (TVar v, _) | TStartOf (TVar v, _) -> v.lv_origin
  | TBinOp ((PlusPI | MinusPI), start, _) -> variable_of start
  | _ -> None

let all options = if List.for_all Option.is_some options then Some (List.concat_map Option.get options) else None

(* The objects whose states the statements may leave changed; [None] when they
   cannot be named. Those of [own] variables get their states back. *)
let rec touched_by machine ~promisers ~stack kf statements ~own ~may_read =
  let of_call stmt =
    match (Calls.of_stmt stmt, Events.of_stmt machine stmt) with
    | _, Some (Allocate _) | Some { callee = Indirect _; _ }, _ -> None
    | Some { callee = Direct f; args; _ }, _ -> (
        let callee = Globals.Functions.get f in
        try
          Option.map
            (List.map (Terms.substitute_term (Terms.arguments callee args)))
            (touched machine ~promisers ~stack callee)
        with Refusal.Refused _ -> None)
    | None, _ -> Some []
  in
  let is_own address = match variable_of address with Some v -> own v | None -> false in
  Option.bind (all (List.map of_call statements)) @@ fun addresses ->
  let outer = Basics.unique_by Show.term (List.filter (fun address -> not (is_own address)) addresses) in
  if List.for_all (is_stable kf statements ~may_read) outer then Some outer else None

and touched machine ~promisers ~stack kf =
  let given = Some (List.map Terms.of_variable (Machine.object_formals machine kf)) in
  if not (may_change machine ~promisers kf) then Some []
  else if List.memq kf promisers || List.memq kf stack then None
  else if not (Funcs.is_user_code kf) then given
  else
    let in_body =
      touched_by machine ~promisers ~stack:(kf :: stack) kf (Funcs.statements kf)
        ~own:(fun v -> not v.vglob)
        ~may_read:(fun v -> v.vformal)
    in
    Option.map (Basics.unique_by Show.term) (all [ given; in_body ])

let others_unchanged logic ~since addresses =
  State_logic.for_all_objects logic (fun other ->
      let differs address = Logic_const.prel (Rneq, other, address) in
      Logic_const.pimplies (Logic_const.pands (List.map differs addresses), State_logic.unchanged logic ~since other))

let clock_clause logic sources =
  (Logic_const.new_identified_term (Terms.of_variable (State_logic.clock logic)), sources)

let complete_contract (machine : Machine.t) logic ~promisers kf =
  let is_defined = Funcs.is_user_code kf in
  if not is_defined then Compat.invent_assigns kf;
  let extend b =
    if b.b_assigns <> WritesAny then
      Annotations.add_assigns ~keep_empty:false Clause.emitter kf ~behavior:b.b_name
        (Writes [ clock_clause logic (if is_defined then FromAny else From []) ])
  in
  List.iter extend (Compat.written_spec kf).spec_behavior;
  match touched machine ~promisers ~stack:[] kf with
  | Some addresses when Funcs.name kf <> "main" ->
    let frame =
      others_unchanged logic ~since:Logic_const.old_label (List.map (fun t -> Logic_const.told t) addresses)
    in
    let instance =
      Instance.ensures ~name:machine.name
        { owner = kf; loc = Funcs.loc kf; what = "leaves other objects as they were" }
        frame
    in
    if is_defined then [ Instance.auxiliary instance ] else []
  | _ -> []

let complete_loop (machine : Machine.t) logic ~promisers kf loop =
  let statements = inside loop in
  let changes stmt =
    changes_itself machine kf stmt || List.exists (may_change machine ~promisers) (Calls.targets stmt)
  in
  let extend annotation =
    match annotation.annot_content with
    | AAssigns (behaviors, Writes froms) ->
      Code_edit.remove_annotations ~only:(( == ) annotation) kf loop;
      let extended =
        Logic_const.new_code_annotation (AAssigns (behaviors, Writes (froms @ [ clock_clause logic FromAny ])))
      in
      Annotations.add_code_annot ~keep_empty:false Clause.emitter ~kf loop extended
    | _ -> ()
  in
  if not (List.exists changes statements) then None
  else begin
    List.iter extend (Annotations.code_annot loop);
    let declared = List.concat_map (declares machine kf) statements in
    let invariant addresses =
      let site = Instance.at kf loop "leaves other objects as they were" in
      Instance.auxiliary
        (Instance.loop_invariant ~name:machine.name site loop
           (others_unchanged logic ~since:Logic_const.loop_entry_label addresses))
    in
    Option.map invariant
      (touched_by machine ~promisers ~stack:[ kf ] kf statements
         ~own:(fun v -> List.memq v declared)
         ~may_read:(fun _ -> true))
  end

let complete machine logic ~promisers =
  let is_loop stmt = match stmt.skind with Loop _ -> true | _ -> false in
  let of_function kf =
    complete_contract machine logic ~promisers kf
    @
    if Funcs.is_user_code kf then
      List.filter_map (complete_loop machine logic ~promisers kf) (List.filter is_loop (Funcs.statements kf))
    else []
  in
  let functions = List.rev (Globals.Functions.fold List.cons []) in
  List.concat_map of_function (List.filter (may_change machine ~promisers) functions)
