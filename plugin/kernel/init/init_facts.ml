open Cil_types
module L = Logic_const

type focus = { carried : stmt -> Parts.root list; follows_target : stmt -> bool; callees : kernel_function list }

(* Neither a call nor the write itself can change where the lvalue is. *)
let has_fixed_address (host, offset) =
  let rec is_fixed e =
    match e.enode with
    | Const _ -> true
    | Lval (Var v, NoOffset) -> not (v.vglob || v.vaddrof)
    | StartOf (Var _, NoOffset) -> true
    | CastE (_, e) | UnOp (_, e, _) -> is_fixed e
    | BinOp (_, a, b, _) -> is_fixed a && is_fixed b
    | _ -> false
  in
  let rec in_offset = function
    | NoOffset -> true
    | Field (_, rest) -> in_offset rest
    | Index (i, rest) -> is_fixed i && in_offset rest
  in
  in_offset offset && match host with Var _ -> true | Mem address -> is_fixed address

let is_in_memory kf v = match Wp.RefUsage.get ~kf v with ByAddr -> true | _ -> false

(* Of these roots, but for the variables that are [replaced] since the label. *)
let nothing_undone kf label ~replaced (roots : Parts.root list) =
  let at_once = not (List.exists (is_in_memory kf) replaced) in
  let variables = List.filter_map (function Parts.Variable v -> Some v | _ -> None) roots in
  let apart = List.filter (fun v -> not (at_once && is_in_memory kf v)) variables in
  let each = List.filter (fun v -> not (List.memq v replaced)) apart in
  let everywhere () =
    let cell = Cil_const.make_logic_var_quant "cell" (Ctype (Compat.pointer_to Compat.int_type)) in
    L.pforall ([ cell ], Init_claim.still label (TMem (L.tvar cell), TNoOffset))
  in
  (if at_once && List.length apart < List.length roots then [ everywhere () ] else [])
  @ List.map (fun v -> Init_claim.still label (Init_claim.variable v)) each

let denies_initialisation callee =
  let is_about_it p = match p.pred_content with Pinitialized _ | Pdangling _ -> true | _ -> false in
  let denies p =
    match p.pred_content with Pnot p -> List.exists is_about_it (Walk.predicates (Walk.predicate p)) | _ -> false
  in
  List.exists denies (Walk.predicates (Walk.contract callee))

let before stmt =
  if stmt.labels = [] then stmt.labels <- [ Label (Printf.sprintf "before_%d" stmt.sid, Stmts.loc stmt, false) ];
  StmtLabel (ref stmt)

let through_call focus kf (flow : Init_flow.t) stmt =
  match (Calls.direct stmt, focus.carried stmt) with
  | Some callee, (_ :: _ as roots) when not (Init_contract.is_allocator callee || denies_initialisation callee) ->
    nothing_undone kf (before stmt) ~replaced:(Option.to_list (List.assq_opt stmt flow.travels)) roots
  | _ -> []

let of_target focus (flow : Init_flow.t) stmt =
  match (Init_flow.target stmt, Calls.direct stmt) with
  | Some lval, callee when has_fixed_address lval && focus.follows_target stmt -> (
      let result = Logic_utils.lval_to_term_lval lval in
      let is_aggregate = Layout.is_aggregate (Cil.typeOfLval lval) in
      match (callee, List.mem_assq stmt flow.travels) with
      | Some callee, true ->
        let formal t = L.tat (Footprint.for_call stmt t, before stmt) in
        let shown : Init_lemmas.lemma -> _ = function
          | Returns claim -> Some (Init_lemmas.on_result claim ~result ~formal)
          | Ensures _ | Invariant _ -> None
        in
        List.map (fun path -> Init_claim.whole (Init_claim.part_of result path)) (Init_calls.summary callee).result
        @ List.filter_map shown (Init_lemmas.of_function callee)
      | None, true -> []
      | _, false -> if is_aggregate || Option.is_some (Calls.of_stmt stmt) then [ Init_claim.whole result ] else [])
  | _ -> []

(* Frama-C 33 copies a number's lack of initialisation too, unless it is converted. *)
let convert_copy focus stmt =
  match stmt.skind with
  | Instr (Set (lval, ({ enode = Lval _; _ } as e), loc))
    when (not (Layout.is_aggregate (Cil.typeOf e))) && focus.follows_target stmt ->
    stmt.skind <- Instr (Set (lval, Cil.new_exp ~loc (CastE (Cil.typeOf e, e)), loc))
  | _ -> ()

let promise callee =
  let always ({ root; path; _ } : Parts.t) =
    match root with
    | Pointee v -> Some (Init_claim.whole (Init_claim.pointee (L.told (L.tvar (Cil.cvar_to_lvar v))) path))
    | _ -> None
  and shown : Init_lemmas.lemma -> _ = function Ensures claim -> Some claim | Invariant _ | Returns _ -> None in
  let claims =
    if Funcs.is_user_code callee then List.filter_map shown (Init_lemmas.of_function callee)
    else Init_contract.promises callee
  in
  match
    List.filter_map always (Init_calls.summary callee).writes @ List.map (fun c -> Init_claim.predicate c) claims
  with
  | [] -> ()
  | facts ->
    Annotations.add_ensures Clause.emitter callee
      (List.map (fun p -> (Normal, L.new_predicate ~kind:Admit p)) facts)

(* A variable that is declared in the loop loses its value at each turn. *)
let through_loop focus kf (flow : Init_flow.t) loop =
  let outlasts : Parts.root -> bool = function
    | Variable v -> v.vformal || Kernel_function.var_is_in_scope loop v
    | Pointee _ | Heap | Loaded | Static -> true
  in
  let inside = Stmts.in_turn loop and roots = List.filter outlasts (focus.carried loop) in
  let replaced = List.filter_map (fun (stmt, v) -> if List.memq stmt inside then Some v else None) flow.travels in
  if List.length roots > 0 && not (List.exists denies_initialisation (List.concat_map Calls.targets inside)) then
    List.iter
      (fun p -> ignore (Clause.add kf loop (AInvariant ([], true, { tp_kind = Admit; tp_statement = p }))))
      (nothing_undone kf (before loop) ~replaced roots)

let add kf flow focus =
  let statements = Funcs.statements kf and pending = ref [] in
  List.iter (through_loop focus kf flow) (List.filter Stmts.is_loop statements);
  let after stmt =
    match through_call focus kf flow stmt @ of_target focus flow stmt with
    | [] -> []
    | facts ->
      let fresh = Stmts.fresh ~like:stmt (Instr (Skip (Stmts.loc stmt))) in
      pending := (fresh, facts) :: !pending;
      [ fresh ]
  in
  Stmts.insert_after kf after;
  List.iter (fun (stmt, facts) -> List.iter (Clause.admit kf stmt) facts) !pending;
  List.iter (convert_copy focus) statements;
  List.iter promise (List.filter (fun f -> f != kf) focus.callees)
