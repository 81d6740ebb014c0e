open Cil_types

(* What an access may touch: a part of a variable, or any cell of a type. *)
type region = Variable of varinfo * offset | Pointed of typ * fieldinfo option | Anything

let rec last_field = function
  | NoOffset -> None
  | Field (f, rest) -> ( match last_field rest with None -> Some f | deeper -> deeper)
  | Index (_, rest) -> last_field rest

let region ((host, offset) as lval) =
  match host with Var v -> Variable (v, offset) | Mem _ -> Pointed (Cil.typeOfLval lval, last_field offset)

let rec offsets_meet a b =
  match (a, b) with
  | Field (f, a), Field (g, b) -> (not f.fcomp.cstruct) || (f.fname = g.fname && offsets_meet a b)
  | Index (i, a), Index (j, b) -> (
      match (Cil.constFoldToInt i, Cil.constFoldToInt j) with
      | Some i, Some j -> Z.equal i j && offsets_meet a b
      | _ -> offsets_meet a b)
  | _ -> true

let rec types_meet a b =
  match (Compat.shape a, Compat.shape b) with
  | Array (a, _), _ -> types_meet a b
  | _, Array (b, _) -> types_meet a b
  | Comp _, _ | _, Comp _ -> true
  | (Int _ | Enum _), (Int _ | Enum _) -> Cil.bitsSizeOf a = Cil.bitsSizeOf b
  | Float _, Float _ | Ptr _, Ptr _ -> true
  | _ -> false

let fields_meet a b =
  match (a, b) with
  | Some f, Some g -> f.fcomp.ckey <> g.fcomp.ckey || (not f.fcomp.cstruct) || f.fname = g.fname
  | _ -> true

let is_addressable v =
  v.vaddrof || (v.vglob && v.vstorage <> Static) || match Compat.shape v.vtype with Array _ -> true | _ -> false

let meet a b =
  match (a, b) with
  | Variable (v, a), Variable (w, b) -> v.vid = w.vid && offsets_meet a b
  | Variable (v, offset), Pointed (typ, field) | Pointed (typ, field), Variable (v, offset) ->
    is_addressable v
    && types_meet typ (Cil.typeOfLval (Var v, offset))
    && (Option.is_none field || Option.is_some (last_field offset))
    && fields_meet field (last_field offset)
  | Pointed (a, f), Pointed (b, g) -> types_meet a b && fields_meet f g
  | Anything, Variable (v, _) | Variable (v, _), Anything -> v.vglob || v.vaddrof
  | Anything, _ | _, Anything -> true

(* Frama-C's own source of arbitrary values gives the same ones in any order. *)
let is_seen v = (not v.vghost) && v.vname <> "Frama_C_entropy_source"

let rec term_region t =
  match (t.term_node, t.term_type) with
  | TLval (TResult _, _), _ -> []
  | TLval (TVar { lv_origin = Some v; _ }, _), _ -> if is_seen v then [ Variable (v, NoOffset) ] else []
  | _, Ctype typ -> [ Pointed (typ, None) ]
  | _, Ltype (_, [ cell ]) -> term_region { t with term_type = cell }
  | _ -> [ Anything ]

type effects = { writes : region list; reads : region list }

let union a b = { writes = a.writes @ b.writes; reads = a.reads @ b.reads }
let nothing = { writes = []; reads = [] }

let body_effects kf =
  let visible = List.filter (function Variable (v, _) -> v.vglob | _ -> true) in
  let read e = match e.enode with Lval lval -> Some (region lval) | _ -> None in
  let written stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | _, Some { callee = Indirect _; _ } -> [ Anything ]
    | Instr (Set (lval, _, _)), _ | _, Some { result = Some lval; _ } -> [ region lval ]
    | _ -> []
  in
  {
    writes = visible (List.concat_map written (Funcs.statements kf));
    reads = visible (List.filter_map read (Walk.expressions (Walk.body kf)));
  }

let frame kf =
  let of_behavior b = match b.b_assigns with Writes froms -> froms | WritesAny -> [] in
  let froms = List.concat_map of_behavior (Compat.written_spec kf).spec_behavior in
  List.concat_map (fun (target, _) -> term_region target.it_content) froms

let declared_effects kf =
  let through v =
    match Compat.shape v.vtype with
    | Ptr target -> Some (match Compat.shape target with Void -> Anything | _ -> Pointed (target, None))
    | _ -> None
  in
  let globals = List.map (fun v -> Variable (v, NoOffset)) (Uses.of_contract kf).variables in
  { writes = frame kf; reads = globals @ List.filter_map through (Kernel_function.get_formals kf) }

(* A proved frame is tighter than the body's text, which also writes through pointers to locals. *)
let call_effects callee =
  let one kf = if Funcs.is_user_code kf then body_effects kf else declared_effects kf in
  let all = List.fold_left (fun sum kf -> union sum (one kf)) nothing (Calls.closure [ callee ]) in
  if Funcs.has_assigns callee then { all with writes = frame callee } else all

let of_call stmt =
  match Calls.of_stmt stmt with
  | Some { callee = Indirect _; _ } -> { writes = [ Anything ]; reads = [ Anything ] }
  | _ -> List.fold_left union nothing (List.map call_effects (Calls.targets stmt))

(* The kernel's own variables hold the values of operands. *)
let is_intermediate v = v.vtemp && not v.vglob
let of_source = List.filter (function Var v, _ -> not (is_intermediate v) | Mem _, _ -> true)

let target stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Set (lval, _, _)), _ | _, Some { result = Some lval; _ } -> Some lval
  | _ -> None

(* One operand, or the operation that consumes some. *)
type part = { stmt : stmt; stores : lval list; loads : lval list; called : effects; yields : varinfo list }

let loaded e = match e.enode with Lval lval -> Some lval | _ -> None

(* The kernel's lists omit what happens in a branch or a block. *)
let part ?(loads = []) stmt =
  let inside = Walk.statements (Walk.stmt stmt) in
  let targets = List.filter_map target inside in
  let inner_loads =
    match stmt.skind with Instr _ -> [] | _ -> List.filter_map loaded (Walk.evaluated (Walk.stmt stmt))
  in
  {
    stmt;
    stores = of_source targets;
    loads = of_source (loads @ inner_loads);
    called = List.fold_left (fun sum s -> union sum (of_call s)) nothing inside;
    yields = List.filter_map (function Var v, _ -> Some v | Mem _, _ -> None) targets;
  }

let needs earlier piece = List.exists (fun v -> List.memq v earlier.yields) (Walk.variables piece)
let consumes later earlier = Option.is_some (target later.stmt) && needs earlier (Walk.own later.stmt)
let any_meet these those = List.exists (fun a -> List.exists (meet a) those) these
let regions = List.map region

(* The kernel leaves a read of the assignment's target out of its list. *)
let loads_beside earlier later =
  let load e = if needs earlier (Walk.exp e) then None else loaded e in
  of_source (List.filter_map load (Stmts.evaluated later.stmt))

(* A store comes after the reads and calls that give its value, but not after the stores among them. *)
let races earlier later =
  let follows = consumes later earlier in
  any_meet (regions earlier.stores) (regions later.loads @ later.called.reads @ later.called.writes)
  || any_meet earlier.called.writes
    (regions (later.loads @ loads_beside earlier later) @ later.called.reads @ later.called.writes)
  || any_meet later.called.writes (regions earlier.loads @ earlier.called.reads)
  || (not follows)
     && any_meet (regions later.stores) (regions earlier.loads @ earlier.called.reads @ earlier.called.writes)

let double_stores earlier later =
  let with_first a =
    List.filter_map (fun b -> if meet (region a) (region b) then Some (a, b) else None) later.stores
  in
  List.concat_map with_first earlier.stores

(* Whether two such stores are to one place is a matter for a proof, as in [a[i] = a[j] = 0]. *)
let is_provable later (a, b) =
  let is_computed = function Var _, offset -> not (Cil.isConstantOffset offset) | Mem _, _ -> true in
  (match later.stmt.skind with Instr (Set _) -> true | _ -> false)
  && (is_computed a || is_computed b)
  && not (Cil.isBitfield a || Cil.isBitfield b)

let rec pairs = function [] -> [] | first :: rest -> List.map (fun later -> (first, later)) rest @ pairs rest

let unordered stmt =
  match stmt.skind with
  | UnspecifiedSequence (_ :: _ :: _ as parts) -> pairs (List.map (fun (s, _, _, loads, _) -> part ~loads s) parts)
  | _ -> []

(* The kernel puts a declaration after the calls in its initialiser, though its other operands may be read before. *)
let racing_declarations kf =
  let found = ref [] in
  let intermediates piece = List.filter is_intermediate (Walk.variables piece) in
  let rec operands wanted = function
    | stmt :: before when List.length wanted > 0 ->
      let operand = part stmt in
      if List.exists (fun v -> List.memq v wanted) operand.yields then
        operand :: operands (intermediates (Walk.stmt stmt) @ wanted) before
      else operands wanted before
    | _ -> []
  in
  let check before stmt =
    (match stmt.skind with
     | Instr (Local_init (_, AssignInit _, _)) ->
       let is_racing operand = any_meet operand.called.writes (regions (loads_beside operand (part stmt))) in
       if List.exists is_racing (operands (intermediates (Walk.own stmt)) before) then found := stmt :: !found
     | _ -> ());
    stmt :: before
  in
  Walk.body kf
    (object
      inherit Cil.nopCilVisitor

      method! vblock block =
        ignore (List.fold_left check [] block.bstmts);
        Cil.DoChildren
    end);
  !found

(* The kernel makes one statement of [t[i] = f()], though the place may be computed before the call or after it. *)
let races_with_its_target stmt =
  match Calls.of_stmt stmt with
  | Some { result = Some lval; _ } ->
    let loads = List.filter_map loaded (Walk.evaluated (Walk.address lval)) in
    List.length loads > 0 && any_meet (of_call stmt).writes (regions (of_source loads))
  | _ -> false

let is_ambiguous (earlier, later) =
  races earlier later || not (List.for_all (is_provable later) (double_stores earlier later))

let guard_stores kf =
  let guard (earlier, later) =
    let address lval = Logic_utils.expr_to_term (Cil.mkAddrOf ~loc:(Stmts.loc later.stmt) lval) in
    let apart ((a, b) as both) =
      if is_provable later both then
        let text =
          Printf.sprintf "%s and %s, which are written in no set order, are apart" (Show.lval a) (Show.lval b)
        in
        Clause.assert_as ~kind:Guard ~text Assert kf later.stmt (Logic_const.pseparated [ address a; address b ])
    in
    List.iter apart (double_stores earlier later)
  in
  List.iter (fun stmt -> List.iter guard (unordered stmt)) (Funcs.statements kf)

let findings kf =
  let racing = racing_declarations kf @ List.filter races_with_its_target (Funcs.statements kf) in
  let of_stmt stmt =
    if List.memq stmt racing || List.exists is_ambiguous (unordered stmt) then
      Some (Finding.make ~owner:kf Unsequenced (Stmts.loc stmt) (Show.stmt stmt))
    else None
  in
  List.filter_map of_stmt (Stmts.all kf @ racing) |> Basics.unique_by (fun (f : Finding.t) -> Compat.line_of_loc f.loc)
