open Cil_types

let promisers machine logic =
  let is_promiser kf =
    (not (Funcs.is_user_code kf)) && Machine.object_formals machine kf = [] && State_logic.is_promised_by logic kf
  in
  Globals.Functions.fold (fun kf all -> if is_promiser kf then kf :: all else all) []

let base t =
  Logic_const.term
    (Tbase_addr (Logic_const.here_label, t))
    (Ctype (Compat.pointer_to (Properties_compat.integer_type IChar)))

let same_block a b = Logic_const.prel (Req, base a, base b)
let address_of v = Terms.address_of_lval (Cil.var v)

let unless_null pointer p =
  Logic_const.por (Logic_const.prel (Req, pointer, Logic_const.term Tnull pointer.term_type), p)

(* The claim, of every object in the lvalue. *)
let rec of_each machine lval typ claim =
  let part offset = of_each machine (Logic_const.addTermOffsetLval offset lval) in
  match Compat.shape typ with
  | _ when Machine.is_object machine typ -> claim (Terms.address lval typ)
  | Array (cell, _) when Machine.holds_object machine cell ->
    let v = Cil_const.make_logic_var_quant "index" Linteger in
    let index = Logic_const.tvar v in
    let last = Option.fold ~none:index ~some:(fun n -> Logic_const.tint (Z.pred n)) (Terms.length typ) in
    Terms.forall [ v ]
      (Logic_const.pimplies
         (Terms.between (Logic_const.tinteger 0) index last, part (TIndex (index, TNoOffset)) cell claim))
  | Comp comp ->
    Logic_const.pands
      (List.map (fun f -> part (TField (f, TNoOffset)) f.ftype claim) (Option.value comp.cfields ~default:[]))
  | _ -> Logic_const.ptrue

(* Statements after which the objects that [changes] picks are as [result] says, and all others as they were. *)
let change logic kf loc ~insert ~changes ~result =
  let tick = State_logic.tick logic loc and after = Code_edit.skip loc in
  insert [ tick; after ];
  let since = Code_edit.label tick in
  let others other = Logic_const.por (changes other, State_logic.unchanged logic ~since other) in
  Instance.assume kf after (Logic_const.pand (State_logic.for_all_objects logic others, result));
  since

let change_block logic kf loc ~insert address state =
  let result =
    State_logic.for_all_objects logic (fun inner -> Logic_const.pimplies (same_block inner address, state inner))
  in
  change logic kf loc ~insert ~changes:(fun other -> same_block other address) ~result

let transition (machine : Machine.t) logic kf ~since =
  let of_formal v =
    let pointer = Logic_const.tat (Terms.of_variable v, since) in
    let follows (edge : Machine.edge) =
      Logic_const.pimplies
        (State_logic.is_in logic ~label:since [ edge.source ] pointer, State_logic.is_in logic [ edge.target ] pointer)
    in
    Logic_const.pands (List.map follows (Machine.edges_of machine kf))
  in
  Logic_const.pands (List.map of_formal (Machine.object_formals machine kf))

let take_edges (machine : Machine.t) logic kf =
  let promise = transition machine logic kf ~since:Logic_const.old_label in
  let instance =
    Instance.ensures ~name:machine.name { owner = kf; loc = Funcs.loc kf; what = "takes its edge" } promise
  in
  if not (Funcs.is_user_code kf) then []
  else begin
    let return = Kernel_function.find_return kf and pre = Logic_const.pre_label in
    let is_given other v = Logic_const.prel (Req, other, Logic_const.tat (Terms.of_variable v, pre)) in
    let changes other = Logic_const.pors (List.map (is_given other) (Machine.object_formals machine kf)) in
    ignore
      (change logic kf (Stmts.loc return) ~insert:(Code_edit.insert_before kf return) ~changes
         ~result:(transition machine logic kf ~since:pre));
    Stmts.rebuild_cfg kf;
    [ Instance.auxiliary instance ]
  end

(* Whether [free] of a pointer of another type, or of one cell, may end the life of some other object. *)
let heap_is_untracked machine =
  let holds typ = match Compat.shape typ with Ptr target -> Machine.holds_object machine target | _ -> false in
  let found = ref false in
  let loses_type e =
    match e.enode with CastE (typ, inner) -> holds (Cil.typeOf inner) && not (holds typ) | _ -> false
  in
  let size target =
    match Compat.shape (Cil.typeOfLval target) with Ptr typ -> Z.of_int (Cil.bytesSizeOf typ) | _ -> Z.zero
  in
  let product args =
    List.fold_left (fun n e -> Z.mul n (Option.value (Cil.constFoldToInt e) ~default:Z.zero)) Z.one args
  in
  let look stmt =
    match (Calls.of_stmt stmt, Events.of_stmt machine stmt, stmt.skind) with
    | Some { args; _ }, Some (Allocate target), _ -> if not (Z.equal (product args) (size target)) then found := true
    | Some { callee = Direct f; _ }, _, _ when Funcs.is_libc (Globals.Functions.get f) -> ()
    | _, _, Instr _ -> if List.exists loses_type (Walk.expressions (Walk.own stmt)) then found := true
    | _ -> ()
  and look_for_arrays stmt =
    match stmt.skind with
    | Instr
        ( Set (_, { enode = CastE (typ, inner); _ }, _)
        | Local_init (_, AssignInit (SingleInit { enode = CastE (typ, inner); _ }), _) ) ->
      if holds typ && not (holds (Cil.typeOf inner) || Cil.isZero (Cil.stripCasts inner)) then found := true
    | _ -> ()
  in
  List.iter
    (fun kf ->
       List.iter
         (fun stmt ->
            look stmt;
            look_for_arrays stmt)
         (Funcs.statements kf))
    (Funcs.user_code ());
  !found

(* An object that a function on an edge frees counts as in the state that the edge leads to. *)
let freed (machine : Machine.t) logic kf pointer =
  let is_final = State_logic.is_in logic machine.finals
  and address = Logic_utils.expr_to_term pointer
  and pre = Logic_const.pre_label in
  let is_given v = Logic_const.prel (Req, address, Logic_const.tat (Terms.of_variable v, pre)) in
  let unfinished =
    List.filter (fun (edge : Machine.edge) -> not (List.mem edge.target machine.finals)) (Machine.edges_of machine kf)
  in
  let will_be_final v =
    Logic_const.pnot
      (State_logic.is_in logic ~label:pre
         (List.map (fun (e : Machine.edge) -> e.source) unfinished)
         (Logic_const.tat (Terms.of_variable v, pre)))
  in
  match Compat.shape (Cil.typeOf pointer) with
  | Ptr typ when Machine.holds_object machine typ ->
    let given = if Machine.is_object machine typ then Machine.object_formals machine kf else [] in
    let choose v otherwise =
      Logic_const.pand (Logic_const.pimplies (is_given v, will_be_final v), Logic_const.por (is_given v, otherwise))
    in
    Some (unless_null address (List.fold_right choose given (of_each machine (TMem address, TNoOffset) typ is_final)))
  | _ -> None

let is_function_pointer e =
  match Compat.shape (Cil.typeOf (Cil.stripCasts e)) with
  | Ptr target -> ( match Compat.shape target with Fun _ -> true | _ -> false)
  | _ -> false

let at_event (machine : Machine.t) logic ~has_callbacks ~untracked kf stmt =
  let check what p = Instance.check ~name:machine.name (Instance.at kf stmt what) stmt p in
  let fault what reason = [ Instance.fault (Instance.at kf stmt what) reason ] in
  match (Events.of_stmt machine stmt, Calls.of_stmt stmt) with
  | Some (Step (callee, pointers)), _ ->
    let sources = List.map (fun (edge : Machine.edge) -> edge.source) (Machine.edges_of machine callee) in
    let enabled pointer = unless_null pointer (State_logic.is_in logic sources pointer) in
    List.map
      (fun pointer -> check (Events.step_words callee pointer) (enabled (Logic_utils.expr_to_term pointer)))
      pointers
  | Some (Free pointer), _ when untracked ->
    fault (Events.free_words pointer)
      "WP cannot tell which objects this frees, as they are cast or allocated in arrays"
  | Some (Free pointer), _ ->
    Option.to_list (Option.map (check (Events.free_words pointer)) (freed machine logic kf pointer))
  | Some (Allocate target), _ ->
    let address = Logic_utils.expr_to_term (Cil.new_exp ~loc:(Stmts.loc stmt) (Lval target)) in
    ignore
      (change_block logic kf (Stmts.loc stmt) ~insert:(Code_edit.insert_after kf stmt) address
         (State_logic.is_in logic [ 0 ]));
    []
  | None, Some { callee = Indirect pointer; _ } when has_callbacks ->
    fault ("calls through " ^ Show.exp pointer) "the callee is not known: list the targets in a `calls` annotation"
  | None, Some { callee = Direct f; args; _ }
    when has_callbacks && List.exists is_function_pointer args && not (Funcs.is_user_code (Globals.Functions.get f))
    ->
    fault ("calls " ^ f.vname) "it has no body, and may call the function that it is given"
  | None, _ -> []

(* When a variable's life ends its address gets back the state that it had, so that frames hold. *)
let follow_variables (machine : Machine.t) logic ~entry kf =
  let ends = Events.mark_ends machine ~entry kf and body = (Kernel_function.get_definition kf).sbody in
  let blocks stmt =
    match stmt.skind with
    | Block b | Loop (_, b, _, _, _) | Switch (_, b, _, _) -> [ b ]
    | If (_, a, b, _) -> [ a; b ]
    | _ -> []
  in
  let begin_life block v =
    let insert added =
      List.iter (fun stmt -> Option.iter (fun like -> Stmts.alias stmt ~like) (List.nth_opt block.bstmts 0)) added;
      block.bstmts <- added @ block.bstmts
    in
    (v, change_block logic kf v.vdecl ~insert (address_of v) (State_logic.is_in logic [ 0 ]))
  in
  let births =
    List.concat_map
      (fun block -> List.map (begin_life block) (Events.owned machine kf block))
      (body :: List.concat_map blocks (Funcs.statements kf))
  in
  let end_life point v =
    let restore since =
      change_block logic kf (Stmts.loc point) ~insert:(Code_edit.insert_after kf point) (address_of v)
        (State_logic.unchanged logic ~since)
    in
    Option.iter (fun since -> ignore (restore since)) (List.assq_opt v births);
    let is_final =
      of_each machine (TVar (Cil.cvar_to_lvar v), TNoOffset) v.vtype (State_logic.is_in logic machine.finals)
    in
    Instance.check ~name:machine.name (Instance.at kf point (Events.end_words v)) point is_final
  in
  List.concat_map (fun (point, variables) -> List.map (end_life point) variables) ends

let start_program logic main =
  let start = Code_edit.skip (Funcs.loc main) in
  Code_edit.prepend main [ start ];
  Instance.assume main start (State_logic.for_all_objects logic (State_logic.is_in logic [ 0 ]))

let expand (machine : Machine.t) logic =
  let promisers = promisers machine logic and functions = Funcs.user_code () in
  let is_callback kf =
    (Kernel_function.get_vi kf).vaddrof && (Funcs.name kf = "free" || State_frames.may_change machine ~promisers kf)
  in
  let has_callbacks = Globals.Functions.fold (fun kf found -> found || is_callback kf) false
  and untracked = heap_is_untracked machine in
  let entry = List.find_opt (fun kf -> Funcs.name kf = "main") functions in
  let is_called main =
    (Kernel_function.get_vi main).vaddrof || List.exists (fun kf -> List.memq main (Calls.callees kf)) functions
  in
  let frames = State_frames.complete machine logic ~promisers in
  let in_function kf =
    let events = List.concat_map (at_event machine logic ~has_callbacks ~untracked kf) (Funcs.statements kf) in
    Stmts.rebuild_cfg kf;
    let ends = follow_variables machine logic ~entry kf in
    Stmts.rebuild_cfg kf;
    events @ ends
  in
  let instances = List.concat_map in_function functions in
  Option.iter (fun main -> if not (is_called main) then start_program logic main) entry;
  let on_edges =
    Basics.unique_by Kernel_function.get_id (List.map (fun (edge : Machine.edge) -> edge.through) machine.edges)
  in
  instances @ List.concat_map (take_edges machine logic) on_edges @ frames
