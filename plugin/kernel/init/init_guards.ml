open Cil_types
module L = Logic_const

let in_doubt ~strict (demand : Init_flow.demand) =
  List.filter (fun (part : Parts.t) -> strict part.root) demand.doubtful

let is_open ~strict (demand : Init_flow.demand) =
  match (demand.cause, in_doubt ~strict demand) with Stored _, _ | _, _ :: _ -> true | _, [] -> false

let in_callee (demand : Init_flow.demand) : (kernel_function * Parts.root) option =
  match demand.cause with
  | Passed { callee; formal; _ } ->
    Some (callee, if Layout.is_aggregate formal.vtype then Variable formal else Pointee formal)
  | Reached (Some callee) -> Some (callee, Loaded)
  | Read _ | Bytes _ | Reached None | Stored _ -> None

let term = Pointer_terms.of_exp
let roots parts = Parts.merge parts |> List.map (fun (part : Parts.t) -> part.root)

let lies_in pointer : Parts.root -> predicate =
  let block t = L.term (Tbase_addr (L.here_label, t)) pointer.term_type in
  let same_block other = L.prel (Req, block pointer, block other) in
  function
  | Variable v -> same_block (Init_claim.address (Init_claim.variable v))
  | Pointee v -> same_block (L.tat (L.tvar (Cil.cvar_to_lvar v), L.pre_label))
  | Heap -> L.pnot (L.pvalid_read (L.pre_label, pointer))
  | Loaded | Static -> L.ptrue

(* Other memory is initialised, or is the caller's to answer for, and WP does not know it. *)
let concerns (demand : Init_flow.demand) doubtful pointer =
  let roots = roots doubtful in
  match (demand.cause, pointer.term_node, pointer.term_type) with
  | (Read _ | Passed _ | Bytes _), _, _
    when List.for_all (fun r -> List.exists (Parts.same_root r) roots) demand.roots ->
    L.ptrue
  | _, TAddrOf (TVar _, _), _ -> L.ptrue
  | _, _, Ctype _ -> L.pors (List.map (lies_in pointer) roots)
  | _ -> L.ptrue

let of_part ({ root; path; _ } as part : Parts.t) =
  match (root, path) with
  | _ when not (Parts.is_bounded part) -> None
  | Variable v, _ -> Some (Init_claim.part_of (Init_claim.variable v) path)
  | Pointee v, _ :: _ -> Some (Init_claim.pointee (L.tat (L.tvar (Cil.cvar_to_lvar v), L.pre_label)) path)
  | Pointee _, [] | (Heap | Loaded | Static), _ -> None

let all_of = function
  | lvals when List.for_all Option.is_some lvals -> L.pands (List.map Init_claim.whole (List.filter_map Fun.id lvals))
  | _ -> L.pfalse

(* A part that the callee reads, through the argument. *)
let of_argument formal argument ({ root; path; _ } as part : Parts.t) =
  let pointer = Init_flow.uncast argument in
  match (root, path, argument.enode) with
  | _ when not (Parts.is_bounded part) -> None
  | Pointee _, _ :: _, _ when Init_flow.same_cells formal.vtype (Cil.typeOf pointer) ->
    Some (Init_claim.pointee (term pointer) path)
  | Variable _, _, Lval lval -> Some (Init_claim.part_of (Logic_utils.lval_to_term_lval lval) path)
  | _ -> None

let callees_condition (demand : Init_flow.demand) doubtful =
  let claims =
    match (in_callee demand, demand.cause) with
    | Some (callee, root), _ when Funcs.is_user_code callee -> Init_lemmas.enough callee root
    | Some (callee, Pointee formal), Passed { argument; _ }
      when Init_flow.same_cells formal.vtype (Cil.typeOf (Init_flow.uncast argument)) ->
      Init_contract.extent callee formal
    | _ -> None
  in
  let here ({ binders; given; cells } : Init_claim.t) =
    let given = List.map (Footprint.predicate_for_call demand.stmt) given in
    Init_claim.predicate ~only_if:(concerns demand doubtful)
      { binders; given; cells = Footprint.for_call demand.stmt cells }
  in
  Option.fold ~none:L.pfalse ~some:(fun claims -> L.pands (List.map here claims)) claims

let result_is_whole callee =
  let is_shown f =
    let is_it : Init_lemmas.lemma -> bool = function
      | Returns { binders = []; given = []; cells = { term_node = TAddrOf (TResult _, TField (g, TNoOffset)); _ } } ->
        g == f
      | _ -> false
    and is_known = function [ Parts.Member g ] -> g == f | _ -> false in
    List.exists is_it (Init_lemmas.of_function callee) || List.exists is_known (Init_calls.summary callee).result
  in
  match Compat.shape (Kernel_function.get_return_type callee) with
  | Comp comp -> List.for_all is_shown (Parts.members comp)
  | _ -> false

let predicate (demand : Init_flow.demand) doubtful =
  let if_concerned pointer p = L.pimplies (concerns demand doubtful pointer, p) in
  let objects = all_of (List.map of_part doubtful) in
  match demand.cause with
  | Read lval ->
    let lval = Logic_utils.lval_to_term_lval lval in
    if_concerned (Init_claim.base (Init_claim.address lval)) (Init_claim.whole lval)
  | Passed { formal; argument; reads; _ } ->
    let listed = List.map (of_argument formal argument) reads in
    let read = if List.for_all Option.is_some listed then all_of listed else objects in
    let read = L.por (read, callees_condition demand doubtful) in
    if Layout.is_aggregate formal.vtype then read else if_concerned (term (Init_flow.uncast argument)) read
  | Bytes { argument; count; _ } ->
    let pointer = Init_flow.uncast argument in
    let touched size =
      let ( % ) op (a, b) = L.term (TBinOp (op, a, L.tinteger b)) Linteger in
      let cells =
        if size = 1 then Init_claim.integer count else Div % (PlusA % (Init_claim.integer count, size - 1), size)
      in
      Init_claim.predicate (Init_claim.plain (Init_claim.first (term pointer) cells))
    in
    if_concerned (term pointer)
      (L.por (objects, Option.fold ~none:L.pfalse ~some:touched (Init_contract.cell_size pointer)))
  | Reached _ -> L.por (objects, callees_condition demand doubtful)
  | Stored callee -> if result_is_whole callee then L.ptrue else L.pfalse

(* A read is named as Eva names its alarm, as that is how the two are matched. *)
let text (demand : Init_flow.demand) doubtful =
  let memory = Init_wording.memory doubtful in
  match demand.cause with
  | Read lval ->
    let place = match (lval, doubtful) with (Mem _, _), _ :: _ -> ", where that is in " ^ memory | _ -> "" in
    Show.predicate (Alarms.create_predicate (Alarms.Uninitialized lval)) ^ place
  | cause -> "initialised: " ^ Init_wording.what_is_read cause ~memory

let add ?label ~strict kf (flow : Init_flow.t) =
  let guard (demand : Init_flow.demand) =
    let doubtful = in_doubt ~strict demand in
    (demand.stmt, text demand doubtful, predicate demand doubtful)
  in
  let install (stmt, text, p) =
    Clause.assert_as ~kind:Guard ~text ?label ~alarm:Initialisation Assert kf stmt (Init_lemmas.named ?label p)
  in
  let key (stmt, text, p) = (stmt.sid, text, Show.predicate p) in
  List.iter install (Basics.unique_by key (List.map guard (List.filter (is_open ~strict) flow.demands)))
