open Cil_types

let of_source = List.filter (function Var v, _ -> not (Unordered.is_intermediate v) | Mem _, _ -> true)

let target stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Set (lval, _, _)), _ | _, Some { result = Some lval; _ } -> Some lval
  | _ -> None

(* One operand, or the operation that consumes some. *)
type part = { stmt : stmt; stores : lval list; loads : lval list; called : Effects.t; yields : varinfo list }

let loaded e = match e.enode with Lval lval -> Some lval | _ -> None

(* The kernel's lists omit what happens in a branch or a block. *)
let part context (stmt, loads) =
  let inside = Walk.statements (Walk.stmt stmt) in
  let targets = List.filter_map target inside in
  let inner_loads =
    match stmt.skind with Instr _ -> [] | _ -> List.filter_map loaded (Walk.evaluated (Walk.stmt stmt))
  in
  {
    stmt;
    stores = of_source targets;
    loads = of_source (loads @ inner_loads);
    called =
      List.fold_left
        (fun sum s -> Effects.union sum (Effects.of_call (Obligation.whole context) s))
        Effects.nothing inside;
    yields = List.filter_map (function (Var v, _), _ -> Some v | _ -> None) (List.concat_map Calls.stores inside);
  }

(* A call through a pointer is one operation, though it may have become a choice among direct calls. *)
let evaluated stmt = Walk.evaluated (if Calls.is_dispatch stmt then Walk.stmt stmt else Walk.own stmt)
let needs earlier piece = List.exists (fun v -> List.memq v earlier.yields) (Walk.variables piece)
let consumes later earlier = Option.is_some (target later.stmt) && needs earlier (Walk.own later.stmt)
let any_meet these those = List.exists (fun a -> List.exists (Effects.may_overlap a) those) these
let regions (context : Obligation.context) = List.concat_map (Effects.of_lval (Obligation.whole context) context.kf)

(* The kernel leaves a read of the assignment's target out of its list. *)
let loads_beside earlier later =
  let load e = if needs earlier (Walk.exp e) then None else loaded e in
  of_source (List.filter_map load (evaluated later.stmt))

(* A store comes after the reads and calls that give its value, but not after the stores among them. *)
let races context earlier later =
  let follows = consumes later earlier and regions = regions context in
  any_meet (regions earlier.stores) (regions later.loads @ later.called.reads @ later.called.writes)
  || any_meet earlier.called.writes
    (regions (later.loads @ loads_beside earlier later) @ later.called.reads @ later.called.writes)
  || any_meet later.called.writes (regions earlier.loads @ earlier.called.reads)
  || (not follows)
     && any_meet (regions later.stores) (regions earlier.loads @ earlier.called.reads @ earlier.called.writes)

let double_stores context earlier later =
  let with_first a =
    List.filter_map
      (fun b -> if any_meet (regions context [ a ]) (regions context [ b ]) then Some (a, b) else None)
      later.stores
  in
  List.concat_map with_first earlier.stores

(* Whether two such stores are to one place is a matter for a proof, as in [a[i] = a[j] = 0]. *)
let is_provable later (a, b) =
  let is_computed = function Var _, offset -> not (Cil.isConstantOffset offset) | Mem _, _ -> true in
  (match later.stmt.skind with Instr (Set _) -> true | _ -> false)
  && (is_computed a || is_computed b)
  && not (Cil.isBitfield a || Cil.isBitfield b)

let operands stmt =
  match stmt.skind with
  | UnspecifiedSequence (_ :: _ :: _ as parts) -> List.map (fun (s, _, _, loads, _) -> (s, loads)) parts
  | _ -> []

let of_sequence context stmt =
  let apart later ((a, b) as both) =
    let address lval = Logic_utils.expr_to_term (Cil.mkAddrOf ~loc:(Stmts.loc later.stmt) lval) in
    let text = Printf.sprintf "%s and %s, which are written in no set order, are apart" (Show.lval a) (Show.lval b) in
    if is_provable later both then
      Some (Obligation.make Unsequenced later.stmt text (Formula (Logic_const.pseparated [ address a; address b ])))
    else None
  in
  let of_pair (earlier, later) =
    let formulas = List.map (apart later) (double_stores context earlier later) in
    (races context earlier later || List.exists Option.is_none formulas, formulas)
  in
  match List.split (List.map of_pair (Basics.pairs (List.map (part context) (operands stmt)))) with
  | [], _ -> []
  | doubts, formulas ->
    let refusal () = Finding.make ~owner:context.Obligation.kf Unsequenced (Stmts.loc stmt) (Show.stmt stmt) in
    let evidence : Obligation.evidence = if List.mem true doubts then Refused (refusal ()) else Rule Effects in
    Obligation.make Unsequenced stmt "the order of its operands does not matter" evidence
    :: List.filter_map Fun.id (List.concat formulas)

(* The kernel's lists of reads have gaps, so the operands of the source are compared too. *)
let of_operation context (operation, operands) =
  let effects (it : Unordered.t) =
    let loads = List.filter_map (fun (_, e) -> loaded e) it.values and stores = List.filter_map target it.statements in
    let own : Effects.t = { reads = regions context (of_source loads); writes = regions context (of_source stores) } in
    List.fold_left Effects.union own (List.map (Effects.of_call (Obligation.whole context)) it.calls)
  and disturbs (a : Effects.t) (b : Effects.t) = any_meet a.writes (b.reads @ b.writes) in
  let races = List.exists (fun (a, b) -> disturbs a b || disturbs b a) (Basics.pairs (List.map effects operands))
  and { C_order.loc; text = (lazy text); _ } = operation in
  let evidence : Obligation.evidence =
    if not (races || Unordered.may_hide_a_fault operands) then Rule Effects
    else Refused (Finding.make ~owner:context.Obligation.kf Unsequenced loc text)
  and places = List.concat_map (fun (it : Unordered.t) -> it.calls @ it.statements) operands in
  List.map (fun stmt -> Obligation.make Unsequenced stmt (text ^ " has one meaning") evidence) (Basics.take 1 places)

let of_function (context : Obligation.context) =
  List.concat_map (of_sequence context) (Funcs.statements context.kf)
  @ List.concat_map (of_operation context) (Unordered.of_function context.kf)
