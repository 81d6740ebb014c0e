open Cil_types
module L = Logic_const

type range = { counter : varinfo; low : term; high : term }

type access = {
  stmt : stmt;
  source : lval;
  lval : lval;
  is_write : bool;
  tests : predicate list;
  ranges : range list;
}

type state = { values : (lval * exp) list; path : predicate list; loops : range list }

let same = Cil_datatype.LvalStructEq.equal
let successor t = L.term (TBinOp (PlusA, t, L.tinteger 1)) Linteger

let variables piece =
  let named t =
    match t.term_node with TLval (TVar v, _) | TAddrOf (TVar v, _) | TStartOf (TVar v, _) -> v.lv_origin | _ -> None
  in
  List.filter_map named (Walk.terms piece)

let value_of state lval = Option.map snd (List.find_opt (fun (known, _) -> same known lval) state.values)

let evaluator state =
  Walk.rewriter ~exp:(fun e -> match e.enode with Lval lval -> value_of state lval | _ -> None) ()

let evaluate state = Cil.visitCilExpr (evaluator state)

let forget lvals state =
  { state with values = List.filter (fun (l, _) -> not (List.exists (same l) lvals)) state.values }

let targets stmt = List.filter_map Init_flow.target (Walk.statements (Walk.stmt stmt))

let steps stmt =
  let step s =
    match s.skind with
    | Instr (Set ((Var v, NoOffset), e, _)) -> (
        match (Cil.stripCasts e).enode with
        | BinOp (((PlusA | PlusPI | MinusA) as op), a, one, _) when Parts.length (Some one) = Some 1 -> (
            match (Cil.stripCasts a).enode with
            | Lval (Var w, NoOffset) when w == v -> Some (v, if op = MinusA then `Down else `Up)
            | _ -> None)
        | _ -> None)
    | _ -> None
  in
  Basics.unique_by (fun (v, _) -> v.vid) (List.filter_map step (Walk.statements (Walk.stmt stmt)))

let range state loop =
  let bounds counter op limit =
    let start = Init_claim.integer (evaluate state (Cil.evar counter))
    and limit = Init_claim.integer (evaluate state limit) in
    match (List.assq_opt counter (steps loop), op) with
    | Some `Up, (Lt | Ne) -> Some { counter; low = start; high = limit }
    | Some `Up, Le -> Some { counter; low = start; high = successor limit }
    | Some `Down, Ge -> Some { counter; low = limit; high = successor start }
    | Some `Down, (Gt | Ne) -> Some { counter; low = successor limit; high = successor start }
    | _ -> None
  in
  let of_test stmt =
    match stmt.skind with
    | If ({ enode = BinOp (op, left, limit, _); _ }, _, _, _) -> (
        match ((Cil.stripCasts left).enode, Compat.shape (Cil.typeOf left)) with
        | Lval (Var counter, NoOffset), Int _ -> bounds counter op limit
        | _ -> None)
    | _ -> None
  in
  List.find_map of_test (Walk.statements (Walk.stmt loop))

let rec leaves block =
  match List.rev block.bstmts with
  | { skind = Goto _ | Return _ | Break _ | Continue _; _ } :: _ -> true
  | { skind = Block inner; _ } :: _ -> leaves inner
  | _ -> false

(* What the callee is known to write, or all that an argument points to. *)
let passed_on stmt =
  let through callee (formal, argument) =
    let is_its (part : Parts.t) = Parts.same_root part.root (Pointee formal) in
    let summary = Init_calls.summary callee and pointer = Init_flow.uncast argument in
    if Option.is_none (Init_contract.cell_size pointer) then []
    else
      List.filter_map
        (fun (is_write, parts) ->
           if List.exists is_its parts then Some (is_write, Cil.mkMem ~addr:pointer ~off:NoOffset) else None)
        [ (false, summary.reads); (true, summary.writes) ]
  in
  match (Calls.of_stmt stmt, Calls.targets stmt) with
  | Some call, [ callee ] -> List.concat_map (through callee) (Calls.arguments callee call.args)
  | _ -> []

let of_block ~usable block =
  let found = ref [] in
  let note state stmt (is_write, source) =
    let lval = Cil.visitCilLval (evaluator state) source in
    if is_write || Option.is_none (value_of state source) then
      found := { stmt; source; lval; is_write; tests = state.path; ranges = state.loops } :: !found
  in
  let rec run state block = List.fold_left step state block.bstmts
  and step state stmt =
    let read e = match e.enode with Lval lval -> Some (false, lval) | _ -> None in
    let written = List.map (fun lval -> (true, lval)) (Option.to_list (Init_flow.target stmt)) in
    List.iter (note state stmt) (List.filter_map read (Stmts.evaluated stmt) @ passed_on stmt @ written);
    let set lval e =
      let value = evaluate state e and state = forget [ lval ] state in
      let is_usable v = usable v || List.exists (fun r -> r.counter == v) state.loops in
      let is_small = List.length (Walk.expressions (Walk.exp value)) < 30 in
      if
        is_small
        && List.for_all is_usable (Walk.variables (Walk.exp value))
        && not (Layout.is_aggregate (Cil.typeOf e))
      then { state with values = (lval, value) :: state.values }
      else state
    in
    match stmt.skind with
    | Instr (Set (lval, e, _)) -> set lval e
    | Instr (Local_init (v, AssignInit (SingleInit e), _)) -> set (Cil.var v) e
    | Block inner -> run state inner
    | UnspecifiedSequence parts -> run state (Cil.block_from_unspecified_sequence parts)
    | If (test, yes, no, _) -> (
        let test = Logic_utils.expr_to_predicate (evaluate state test) in
        let branch test block = run { state with path = test :: state.path } block in
        let after_yes = branch test yes and after_no = branch (L.pnot test) no in
        match (leaves yes, leaves no) with
        | true, false -> after_no
        | false, true -> after_yes
        | _ -> forget (targets stmt) state)
    | Loop (_, body, _, _, _) ->
      let after = forget (targets stmt) state in
      ignore (run { after with loops = Option.to_list (range state stmt) @ state.loops } body);
      after
    | Switch (_, body, _, _) ->
      let after = forget (targets stmt) state in
      ignore (run after body);
      after
    | _ -> forget (targets stmt) state
  in
  ignore (run { values = []; path = []; loops = [] } block);
  List.rev !found

let rewrite replace ({ binders; given; cells } : Init_claim.t) : Init_claim.t =
  {
    binders;
    given = List.map (Formula.rewrite replace) given;
    cells = Cil.visitCilTerm (Walk.rewriter ~term:replace ()) cells;
  }

let for_all { counter; low; high } (claim : Init_claim.t) =
  let k = Cil_const.make_logic_var_quant "k" Linteger in
  let is_counter t =
    match (Formula.bare t).term_node with
    | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) -> v == counter
    | _ -> false
  in
  let each = rewrite (fun t -> if is_counter t then Some (L.tvar k) else None) claim in
  {
    each with
    binders = k :: each.binders;
    given = L.prel (Rle, low, L.tvar k) :: L.prel (Rlt, L.tvar k, high) :: each.given;
  }

let claim ~usable access =
  let cells = Init_claim.address (Logic_utils.lval_to_term_lval access.lval) in
  let is_closed piece = List.for_all usable (variables piece) in
  let is_fixed v = usable v && not (List.exists (fun r -> r.counter == v) access.ranges) in
  let given = List.filter (fun p -> List.for_all is_fixed (variables (Walk.predicate p))) access.tests in
  let over (claim : Init_claim.t) range =
    if List.memq range.counter (variables (Walk.predicate (Init_claim.predicate claim))) then for_all range claim
    else claim
  in
  let claim = List.fold_left over { binders = []; given; cells } access.ranges in
  if is_closed (Walk.predicate (Init_claim.predicate claim)) then Some claim else None
