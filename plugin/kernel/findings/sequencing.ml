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

let rec term_region t =
  match (t.term_node, t.term_type) with
  | TLval (TResult _, _), _ -> []
  | TLval (TVar { lv_origin = Some v; _ }, _), _ -> if v.vghost then [] else [ Variable (v, NoOffset) ]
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

let findings kf =
  let in_sequence stmt parts =
    let effects (_, _, writes, reads, calls) =
      let of_call call =
        match Calls.of_stmt !call with
        | Some { callee = Indirect _; _ } -> { writes = [ Anything ]; reads = [ Anything ] }
        | _ -> List.fold_left union nothing (List.map call_effects (Calls.targets !call))
      in
      let own = List.filter (function Var v, _ -> not v.vtemp | _ -> true) in
      ( { writes = List.map region (own writes); reads = List.map region (own reads) },
        List.fold_left union nothing (List.map of_call calls) )
    in
    let conflict a b = List.exists (fun w -> List.exists (meet w) (b.writes @ b.reads)) a.writes in
    let rec any = function
      | [] -> false
      | (direct, called) :: rest ->
        let clash (later, later_called) =
          let earlier = union direct called in
          conflict earlier (union later later_called) || conflict (union later later_called) earlier
        in
        List.exists clash rest || any rest
    in
    if any (List.map effects parts) then Some (Finding.make ~owner:kf Unsequenced (Stmts.loc stmt) (Show.stmt stmt))
    else None
  in
  let of_stmt stmt = match stmt.skind with UnspecifiedSequence parts -> in_sequence stmt parts | _ -> None in
  Basics.unique_by (fun (f : Finding.t) -> Compat.line_of_loc f.loc) (List.filter_map of_stmt (Stmts.all kf))
