open Cil_types

(* The kernel's own variables hold the values of operands. *)
let is_intermediate v = v.vtemp && not (v.vglob || Funcs.is_result v)
let of_source = List.filter (function Var v, _ -> not (is_intermediate v) | Mem _, _ -> true)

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
let own stmt = if Calls.is_dispatch stmt then Walk.stmt stmt else Walk.own stmt
let evaluated stmt = if Calls.is_dispatch stmt then Walk.evaluated (own stmt) else Stmts.evaluated stmt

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

let rec pairs = function [] -> [] | first :: rest -> List.map (fun later -> (first, later)) rest @ pairs rest

let operands stmt =
  match stmt.skind with
  | UnspecifiedSequence (_ :: _ :: _ as parts) -> List.map (fun (s, _, _, loads, _) -> (s, loads)) parts
  | _ -> []

let inside stmt = Walk.statements (Walk.stmt stmt)
let intermediates piece = List.filter is_intermediate (Walk.variables piece)
let calls_in stmt = List.filter (fun s -> Option.is_some (Calls.of_stmt s)) (inside stmt)

(* The kernel puts a statement after the calls whose values it uses, though its other operands may be evaluated before.
   Gives each statement with those that compute its operands, the first of them last. *)
let consumers kf =
  let found = ref [] in
  let rec computing wanted = function
    | stmt :: before when wanted != [] ->
      let yields (lval, _) = match lval with Var v, _ -> List.memq v wanted | Mem _, _ -> false in
      if List.exists yields (List.concat_map Calls.stores (inside stmt)) then
        stmt :: computing (intermediates (Walk.stmt stmt) @ wanted) before
      else computing wanted before
    | _ -> []
  in
  let note before stmt =
    (* A call that stands inside the initialiser's text is one of its operands, though its value may be dropped. *)
    let is_in_initialiser other =
      match stmt.skind with
      | Instr (Local_init (_, AssignInit init, _)) ->
        let precedes e =
          Compat.file_of_loc e.eloc = Compat.file_of_loc (Stmts.loc other)
          && Compat.offset_of_loc e.eloc < Compat.offset_of_loc (Stmts.loc other)
        in
        List.exists precedes (Walk.initial_values init)
      | _ -> false
    in
    let by_value = computing (intermediates (own stmt)) before in
    let rec operands_in = function
      | other :: rest when is_in_initialiser other -> other :: operands_in rest
      | _ -> []
    in
    found :=
      (stmt, List.filter (fun other -> not (List.memq other by_value)) (operands_in before) @ by_value) :: !found;
    stmt :: before
  in
  Walk.body kf
    (object
      inherit Cil.nopCilVisitor

      method! vblock block =
        ignore (List.fold_left note [] block.bstmts);
        Cil.DoChildren

      method! vstmt stmt =
        ignore (List.fold_left note [] (List.map fst (operands stmt)));
        Cil.DoChildren
    end);
  List.rev (List.filter (fun (_, earlier) -> earlier != []) !found)

(* The kernel's lists of reads have gaps. So each access and call also counts for the operand whose text holds it. *)
let of_source_text context =
  let regions lvals = lazy (regions context (of_source lvals)) and none = lazy [] in
  let of_stmt stmt =
    let called = lazy (Effects.of_call (Obligation.whole context) stmt) and loc = Stmts.loc stmt in
    let of_load e = Option.map (fun lval -> (e.eloc, stmt, `Plain, regions [ lval ], none)) (loaded e) in
    let store = if Option.is_some (Calls.of_stmt stmt) then `Result else `Plain in
    (loc, stmt, `Plain, lazy (Lazy.force called).reads, lazy (Lazy.force called).writes)
    :: (loc, stmt, store, none, regions (Option.to_list (target stmt)))
    :: List.filter_map of_load (Stmts.evaluated stmt)
  in
  let events = lazy (List.concat_map of_stmt (Funcs.statements context.Obligation.kf)) in
  (* The kernel makes one statement of [x = f()], at the place of the call. *)
  let effects (operand : C_order.operand) =
    let add (stmts, sum) (loc, stmt, kind, reads, writes) =
      if not (C_order.holds operand loc && (operand.assigns || kind = `Plain)) then (stmts, sum)
      else (stmt :: stmts, Effects.union sum { reads = Lazy.force reads; writes = Lazy.force writes })
    in
    (operand, List.fold_left add ([], Effects.nothing) (Lazy.force events))
  in
  let disturbs ((operand : C_order.operand), (stmts, (own : Effects.t))) (_, (_, (other : Effects.t))) =
    (* Two pointers from outside are not taken to meet in [v->cells[v->count++] = *p]. *)
    let meet (a : Effects.region) (b : Effects.region) =
      match (a, b) with
      | Cells { root = Outside _ as x; _ }, Cells { root = Outside _ as y; _ }
        when operand.is_address && List.concat_map calls_in stmts == [] && not (Points_to.same_root x y) -> false
      | _ -> Effects.may_overlap a b
    in
    List.exists (fun a -> List.exists (meet a) (other.reads @ other.writes)) own.writes
  in
  let of_operation ({ loc; text; operands } : C_order.operation) =
    let all = List.map effects operands in
    let evidence : Obligation.evidence =
      if not (List.exists (fun (a, b) -> disturbs a b || disturbs b a) (pairs all)) then Rule Effects
      else Refused (Finding.make ~owner:context.kf Unsequenced loc (Lazy.force text))
    and places = Basics.take 1 (List.concat_map (fun (_, (stmts, _)) -> stmts) all) in
    List.map (fun stmt -> Obligation.make Unsequenced stmt (Lazy.force text ^ " has one meaning") evidence) places
  in
  List.concat_map of_operation (C_order.operations context.kf)

let of_function (context : Obligation.context) =
  let in_any_order stmt is_ambiguous =
    let refused () =
      Obligation.Refused (Finding.make ~owner:context.kf Unsequenced (Stmts.loc stmt) (Show.stmt stmt))
    in
    let text = "the order of its operands does not matter" in
    Obligation.make Unsequenced stmt text (if is_ambiguous then refused () else Rule Effects)
  in
  let apart later ((a, b) as both) =
    let address lval = Logic_utils.expr_to_term (Cil.mkAddrOf ~loc:(Stmts.loc later.stmt) lval) in
    let text = Printf.sprintf "%s and %s, which are written in no set order, are apart" (Show.lval a) (Show.lval b) in
    if is_provable later both then
      Some (Obligation.make Unsequenced later.stmt text (Formula (Logic_const.pseparated [ address a; address b ])))
    else None
  in
  (* A call that ends the program may be all that keeps another from failing. *)
  let may_be_cut_off earlier later =
    (not (consumes later earlier))
    && List.exists Effects.may_exit (calls_in earlier.stmt)
    && calls_in later.stmt != []
  in
  let of_sequence stmt =
    let of_pair (earlier, later) =
      let formulas = List.map (apart later) (double_stores context earlier later) in
      (races context earlier later || may_be_cut_off earlier later || List.exists Option.is_none formulas, formulas)
    in
    match List.split (List.map of_pair (pairs (List.map (part context) (operands stmt)))) with
    | [], _ -> []
    | doubts, formulas -> in_any_order stmt (List.mem true doubts) :: List.filter_map Fun.id (List.concat formulas)
  in
  List.concat_map of_sequence (Funcs.statements context.kf) @ of_source_text context

let after_calls_that_may_not_return kf =
  let may_stay stmt = List.exists Effects.may_not_return (calls_in stmt) in
  let of_consumer (stmt, earlier) =
    Option.map (fun first -> (first, stmt)) (List.find_opt may_stay (List.rev earlier))
  and of_pair ((first, _), (later, _)) = if may_stay first then Some (first, later) else None in
  let of_sequences = List.concat_map (fun stmt -> pairs (operands stmt)) (Funcs.statements kf) in
  Basics.unique_by
    (fun (_, later) -> later.sid)
    (List.filter_map of_consumer (consumers kf) @ List.filter_map of_pair of_sequences)
