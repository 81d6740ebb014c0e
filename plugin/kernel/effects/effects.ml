open Cil_types
module Terms = Pointer_terms

type cells = { root : Points_to.root; typ : typ; fields : fieldinfo list; offset : offset option }
type region = Cells of cells | Anything
type t = { reads : region list; writes : region list }

let nothing = { reads = []; writes = [] }
let anything = { reads = [ Anything ]; writes = [ Anything ] }
let union a b = { reads = a.reads @ b.reads; writes = a.writes @ b.writes }
let sum = List.fold_left union nothing

let rec path = function
  | TNoOffset -> []
  | TField (f, rest) -> f :: path rest
  | TIndex (_, rest) | TModel (_, rest) -> path rest

let within ?typ ?(offset = TNoOffset) (target : Points_to.target) =
  let of_part = Option.fold ~none:[] ~some:(fun (part : Points_to.part) -> path (snd part.lval)) target.part in
  Cells
    { root = target.root; typ = Option.value typ ~default:target.cell; fields = of_part @ path offset; offset = None }

let around = List.map (fun target -> within target)

(* A location, or a set of them. Bytes have the type of the object that they belong to. *)
let rec of_term view ?calls kf t =
  match t.term_node with
  | Tempty_set | TLval ((TResult _ | TVar { lv_name = "\\exit_status"; _ }), _) -> []
  | Tunion members -> List.concat_map (of_term view ?calls kf) members
  | Tat (inner, _) -> of_term view ?calls kf inner
  | TLval (TVar { lv_origin = Some v; _ }, offset) ->
    [ Cells { root = Variable v; typ = v.vtype; fields = path offset; offset = None } ]
  | TLval ((TMem pointer, offset) as lval) ->
    let of_target (target : Points_to.target) =
      if Layout.starts_with target.cell (Terms.pointee pointer) then
        within ?typ:(Terms.type_of_lval lval) ~offset target
      else if Layout.is_void target.cell && Layout.size (Terms.pointee pointer) <> Some 1 then
        within ?typ:(Terms.type_of_lval lval) ~offset target
      else within target
    in
    List.map of_target (Points_to.of_term view ?calls kf pointer)
  | _ -> [ Anything ]

let of_access view ?calls kf = function
  | (Var v, offset) as lval ->
    let fields = path (snd (Logic_utils.lval_to_term_lval lval)) in
    [ Cells { root = Variable v; typ = Cil.typeOfLval lval; fields; offset = Some offset } ]
  | lval -> of_term view ?calls kf (Terms.of_lval lval)

let of_lval view kf = of_access view kf

let of_body view ?calls kf =
  let of_stmt stmt =
    match stmt.skind with
    | Instr (Asm _) -> anything
    | _ when Option.is_some (Calls.of_stmt stmt) && Calls.targets stmt = [] -> anything
    | _ ->
      {
        reads = List.concat_map (of_access view ?calls kf) (Stmts.loaded stmt);
        writes = List.concat_map (fun (lval, _) -> of_access view ?calls kf lval) (Calls.stores stmt);
      }
  in
  sum (List.map of_stmt (Funcs.statements kf))

let frame view ?calls kf =
  Option.fold ~none:[ Anything ] ~some:(List.concat_map (of_term view ?calls kf)) (Frame.written kf)

(* It may read all that its arguments lead to and that its contract names, whatever its [\from] says. *)
let of_contract view ?calls kf =
  let targets v = Points_to.of_term view ?calls kf (Terms.of_variable v) in
  let pointers = List.filter (fun v -> Layout.is_pointer v.vtype) (Kernel_function.get_formals kf) in
  let given = List.concat_map targets pointers in
  let leads_on typ = Scalars.holds_pointer typ && not (Funcs.is_libc kf) in
  let named = List.concat_map (fun v -> of_lval view kf (Cil.var v)) (Uses.of_contract kf).variables in
  let loaded t = match t.term_node with TLval (TMem _, _) -> of_term view ?calls kf t | _ -> [] in
  let deeper = if List.exists (fun (t : Points_to.target) -> leads_on t.cell) given then [ Anything ] else [] in
  let freed = List.map (within ~typ:Compat.void_type) (if (Heap_effects.of_function kf).frees then given else []) in
  {
    reads = around given @ named @ deeper @ List.concat_map loaded (Walk.terms (Walk.contract kf));
    writes = frame view ?calls kf @ freed;
  }

(* Frama-C's own source of arbitrary values gives the same ones in any order, and so does libc's hidden state. *)
let is_hidden v = (v.vghost && Place.in_libc v.vdecl) || v.vname = "Frama_C_entropy_source"

let is_seen ~owners = function
  | Cells { root = Variable v; _ } when v.vglob -> not (is_hidden v)
  | Cells { root = Variable v; _ } ->
    not (Option.fold ~none:true ~some:(fun kf -> List.memq kf owners) (Kernel_function.find_defining_kf v))
  | Cells _ | Anything -> true

(* A recursive call may be given the address of a local of the same function. *)
let owners kf all = if Calls.calls_itself kf then [] else all

(* With each function under the call that leads to it, where there is only one. *)
let of_closure view ?(calls = []) kf =
  let all = Calls.closure [ kf ]
  and sites = List.concat_map (fun f -> List.map (fun site -> (f, site)) (Calls.sites f)) in
  let sites = sites (List.filter Funcs.is_user_code all) in
  let rec stacks ~depth f =
    if depth = 0 || (f == kf && List.exists (fun (_, (_, g)) -> g == kf) sites) then [ [] ]
    else if f == kf then [ calls ]
    else
      match List.filter (fun (_, (_, g)) -> g == f) sites with
      | [ (caller, (stmt, _)) ] -> List.map (List.cons stmt) (stacks ~depth:(depth - 1) caller)
      | several -> List.map (fun (_, (stmt, _)) -> [ stmt ]) several
  in
  let one f calls = if Funcs.is_user_code f then of_body view ~calls f else of_contract view ~calls f in
  let each = List.map (fun f -> (f, sum (List.map (one f) (stacks ~depth:3 f)))) all in
  let owners = owners kf all in
  let visible =
    List.filter (fun r ->
        is_seen ~owners r && match r with Cells { root = Variable v; offset = Some _; _ } -> v.vglob | _ -> true)
  in
  List.map (fun (f, { reads; writes }) -> (f, { reads = visible reads; writes = visible writes })) each

let of_function view kf = sum (List.map snd (of_closure view kf))

(* A frame is proved, and is tighter than the body's text. It says nothing of the blocks that are freed. *)
let of_call view stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Asm _), _ | _, Some { callee = Indirect _; _ } -> anything
  | _, None -> nothing
  | _, Some { callee = Direct f; _ } ->
    let callee = Globals.Functions.get f and calls = [ stmt ] in
    let each = of_closure view ~calls callee in
    let all = sum (List.map snd each) in
    let frees (f, _) = (not (Funcs.is_user_code f)) && (Heap_effects.of_function f).frees in
    if Funcs.is_user_code callee && Funcs.has_assigns callee then
      let framed = List.filter (is_seen ~owners:(owners callee [ callee ])) (frame view ~calls callee) in
      { all with writes = framed @ (sum (List.map snd (List.filter frees each))).writes }
    else all

let claimed_by view stmt =
  let all = List.filter Funcs.is_user_code (Calls.closure (Calls.targets stmt)) in
  let of_function kf =
    let claims = Walk.all (Walk.contract kf :: List.map Walk.annotations (Funcs.statements kf)) in
    let calls = if List.memq kf (Calls.targets stmt) then [ stmt ] else []
    and has_length v = Compat.has_attribute "static" (Compat.type_attributes v.vtype) in
    let pointers = List.map Terms.of_variable (List.filter has_length (Kernel_function.get_formals kf)) in
    let pointers = pointers @ List.filter Terms.is_pointer (Walk.terms claims) in
    around (List.concat_map (Points_to.of_term view ~calls kf) pointers)
    @ List.concat_map (fun v -> of_lval view kf (Cil.var v)) (Uses.of_pieces [ claims ]).variables
  in
  List.filter (is_seen ~owners:(List.fold_right owners (Calls.targets stmt) all)) (List.concat_map of_function all)

let rec offsets_meet a b =
  match (a, b) with
  | Field (f, a), Field (g, b) -> (not f.fcomp.cstruct) || (f.fname = g.fname && offsets_meet a b)
  | Index (i, a), Index (j, b) -> (
      offsets_meet a b
      && match (Cil.constFoldToInt i, Cil.constFoldToInt j) with Some i, Some j -> Z.equal i j | _ -> true)
  | _ -> true

(* Two members of one structure are apart, unless a union holds them in different ways. *)
let fields_meet a b =
  let are_apart f g = f.fcomp.ckey = g.fcomp.ckey && f.fname <> g.fname in
  List.exists (fun f -> not f.fcomp.cstruct) (a.fields @ b.fields)
  || not (List.exists (fun f -> List.exists (are_apart f) b.fields) a.fields)

(* C17 6.5p7, which callers outside the sources are taken to obey. *)
let types_meet a b =
  let holds a b = List.mem (Layout.kind b.typ) (Layout.kinds_in a.typ) in
  Layout.is_void a.typ || Layout.is_void b.typ || holds a b || holds b a

let is_addressable v = v.vaddrof || Layout.is_array v.vtype || (v.vglob && v.vstorage <> Static)

let may_overlap a b =
  let reaches outside other =
    match (outside.root, other.root) with
    | Outside _, Variable v ->
      (* What a function with no body gives back may be any address that it was ever given. *)
      (v.vglob || outside.root = Outside None)
      && is_addressable v
      && (outside.fields == [] || Layout.is_aggregate v.vtype)
    | Outside _, (Outside _ | Allocated _ | Address) -> true
    | _ -> false
  in
  match (a, b) with
  | Anything, Cells { root = Variable v; _ } | Cells { root = Variable v; _ }, Anything -> v.vglob || is_addressable v
  | Anything, _ | _, Anything -> true
  | Cells { root = Variable v; offset = Some a; _ }, Cells { root = Variable w; offset = Some b; _ } ->
    v == w && offsets_meet a b
  | Cells { root = Allocated (a :: _); _ }, Cells { root = Allocated (b :: _); _ } when a != b -> false
  | Cells ({ root = Allocated _; _ } as a), Cells ({ root = Allocated _; _ } as b) -> fields_meet a b
  | Cells ({ root = Outside _; _ } as a), Cells b | Cells b, Cells ({ root = Outside _; _ } as a) ->
    reaches a b && types_meet a b && fields_meet a b
  | Cells a, Cells b -> Points_to.same_root a.root b.root && fields_meet a b

let any_meet these those = List.exists (fun a -> List.exists (may_overlap a) those) these

let loops kf = List.filter Stmts.is_loop (Funcs.statements kf)
let reached stmt = List.concat_map Pointer_graph.reached_from (Pointer_graph.callees stmt)

let may_exit stmt =
  let spins loop =
    let acts stmt = Calls.stores stmt != [] || Option.is_some (Calls.of_stmt stmt) in
    not (List.exists acts (Walk.statements (Walk.stmt loop)))
  in
  let ends kf = Funcs.never_returns kf || Input_functions.role kf = Some Assumption in
  List.exists (fun kf -> ends kf || List.exists spins (loops kf)) (reached stmt)

let may_not_return stmt =
  let is_unbounded kf =
    if Funcs.is_user_code kf then
      Control_flow.has_cycle kf || List.exists (List.memq kf) (List.map Pointer_graph.reached_from (Calls.callees kf))
    else not (Funcs.is_libc kf || Option.is_some (Input_functions.role kf))
  in
  may_exit stmt || List.exists is_unbounded (reached stmt)
