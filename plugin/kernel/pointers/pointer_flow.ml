open Cil_types
module Terms = Pointer_terms

type origin =
  | Part of term_lval
  | Local of varinfo
  | Constant of varinfo
  | Literal of string
  | Argument of varinfo
  | Elsewhere

type fact = { origin : origin; moved : bool; indirect : bool; unbounded : bool }
type root = Born of term_lval | Held of varinfo | Other

(* What holds pointers. [Own] is a variable of the function, and [Pointed] all that is reached through a pointer. *)
type place = Own of int | Global of int | Member of int * string | Pointed | Returned
type t = { held : (place, fact list) Hashtbl.t; mutable born : (term_lval * stmt option) list }

let same_part = Cil_datatype.Term_lval.equal

let same_fact a b =
  a.moved = b.moved && a.indirect = b.indirect && a.unbounded = b.unbounded
  &&
  match (a.origin, b.origin) with
  | Part a, Part b -> same_part a b
  | Local a, Local b | Constant a, Constant b | Argument a, Argument b -> a.vid = b.vid
  | Literal a, Literal b -> a = b
  | Elsewhere, Elsewhere -> true
  | _ -> false

let is_plain v = (not (v.vglob || v.vaddrof)) && match Compat.shape v.vtype with Ptr _ -> true | _ -> false
let fresh origin = { origin; moved = false; indirect = false; unbounded = true }
let move = List.map (fun fact -> { fact with moved = true })
let loosen = List.map (fun fact -> { fact with indirect = true; unbounded = true })
let of_variable v = if v.vglob then Global v.vid else Own v.vid

let place (host, offset) =
  let rec last found = function
    | TNoOffset -> found
    | TField (f, rest) -> last (Some (Member (f.fcomp.ckey, f.fname))) rest
    | TIndex (_, rest) | TModel (_, rest) -> last found rest
  in
  let whole =
    match host with
    | TVar { lv_origin = Some v; _ } -> Some (of_variable v)
    | TMem _ -> Some Pointed
    | TVar _ | TResult _ -> None
  in
  last whole offset

let is_zero t = Option.fold ~none:false ~some:(Z.equal Z.zero) (Formula.constant t)

(* The array or the single object that an address points into, and whether an index moves it. *)
let addressed t =
  match t.term_node with
  | TStartOf lval -> Some (lval, false)
  | TAddrOf (host, offset) -> (
      let rec split = function
        | TIndex (i, TNoOffset) -> (TNoOffset, Some i)
        | TIndex (i, rest) -> (fun (inner, last) -> (TIndex (i, inner), last)) (split rest)
        | TField (f, rest) -> (fun (inner, last) -> (TField (f, inner), last)) (split rest)
        | other -> (other, None)
      in
      match split offset with
      | outer, Some i -> Some ((host, outer), not (is_zero i))
      | _, None -> Some ((host, offset), false))
  | _ -> None

let type_of lval = match Cil.typeOfTermLval lval with Ctype typ -> Some typ | _ -> None

(* A flexible array has no bound, and a whole variable is a block, which WP bounds. *)
let is_part ((host, offset) as lval) =
  let is_closed () =
    let is_named t =
      match t.term_node with TLval (TVar { lv_origin = None; _ }, _) | TLval (TResult _, _) -> false | _ -> true
    in
    List.for_all is_named (Walk.terms (Walk.term (Logic_const.term (TLval lval) Linteger)))
  in
  match (Option.map Compat.shape (type_of lval), host, offset) with
  | None, _, _ | _, TVar _, TNoOffset -> false
  | Some (Array (_, length)), _, _ ->
    Option.fold ~none:false ~some:(fun n -> Z.sign n > 0) (Option.bind length (fun e -> Cil.constFoldToInt e))
    && is_closed ()
  | Some _, _, TNoOffset -> false
  | Some _, _, _ -> is_closed ()

let rec root t =
  let t = Terms.uncast t in
  match (t.term_node, addressed t) with
  | _, Some (lval, _) when is_part lval -> Born lval
  | _, Some ((TMem pointer, TNoOffset), _) | TBinOp ((PlusPI | MinusPI), pointer, _), _ -> root pointer
  | Tat (pointer, BuiltinLabel Here), _ -> root pointer
  | TLval (TVar { lv_origin = Some v; _ }, TNoOffset), _ when is_plain v -> Held v
  | _ -> Other

let rec is_constant typ =
  Compat.is_const typ || match Compat.shape typ with Array (cell, _) -> is_constant cell | _ -> false

let origins_of_variable v lval =
  if Basics.starts_with ~prefix:"__fc_lit_" v.vname then [ Literal v.vname; Constant v ]
  else
    (if v.vglob then Elsewhere else Local v)
    ::
    (if is_constant v.vtype || Option.fold ~none:false ~some:is_constant (type_of lval) then [ Constant v ] else [])

let held flow place = Option.value (Hashtbl.find_opt flow.held place) ~default:[]

let facts flow =
  let rec of_term opened t =
    let inner = of_term opened and t = Terms.uncast t in
    match (t.term_node, addressed t, Compat.term_conditional t) with
    | _ when Terms.is_null t -> []
    | _, Some (((host, _) as lval), indexed), _ ->
      let whole =
        match host with
        | TVar { lv_origin = Some v; _ } -> List.map fresh (origins_of_variable v lval)
        | TMem pointer -> inner pointer
        | TVar _ | TResult _ -> [ fresh Elsewhere ]
      in
      let is_outer fact = match fact.origin with Part _ -> false | _ -> true in
      let bounded = List.map (fun fact -> { fact with unbounded = false }) in
      let all = if is_part lval then bounded (fresh (Part lval) :: List.filter is_outer whole) else whole in
      if indexed then move all else all
    | _, _, Some (_, yes, no) -> loosen (inner yes @ inner no)
    | TBinOp ((PlusPI | MinusPI), pointer, by), _, _ -> if is_zero by then inner pointer else move (inner pointer)
    | Tat (pointer, BuiltinLabel Here), _, _ -> inner pointer
    | Tat (pointer, _), _, _ ->
      let first fact = match fact.origin with Part _ -> fact.indirect | _ -> true in
      List.filter first (inner pointer)
    | (Tbase_addr (_, pointer) | Tcomprehension (pointer, _, _)), _, _ -> loosen (move (inner pointer))
    | Tunion members, _, _ -> loosen (List.concat_map inner members)
    | Tapp (info, labels, args), _, _ when not (List.memq info opened) ->
      let given () = move (List.concat_map inner (List.filter Terms.is_pointer args)) in
      let unfolded = Option.map (of_term (info :: opened)) (Formula.unfold_term info labels args) in
      fresh Elsewhere :: loosen (match unfolded with Some facts -> facts | None -> given ())
    | TConst (LStr _ | LWStr _), _, _ ->
      [ fresh (Literal (Printf.sprintf "%d %s" (Compat.offset_of_loc t.term_loc) (Show.term t))) ]
    | TLval (TVar { lv_origin = Some v; _ }, TNoOffset), _, _ when is_plain v -> held flow (Own v.vid)
    | TLval lval, _, _ -> fresh Elsewhere :: loosen (Option.fold ~none:[] ~some:(held flow) (place lval))
    | _ -> [ fresh Elsewhere ]
  in
  of_term []

let births flow part = List.filter_map (fun (lval, site) -> if same_part lval part then Some site else None) flow.born

let rec initialised lval = function
  | SingleInit e -> [ (lval, Some e) ]
  | CompoundInit (_, parts) ->
    List.concat_map (fun (offset, part) -> initialised (Cil.addOffsetLval offset lval) part) parts

let writes stmt =
  let is_same lval e =
    match (Cil.stripCasts e).enode with Lval read -> Cil_datatype.LvalStructEq.equal read lval | _ -> false
  in
  match (stmt.skind, Calls.of_stmt stmt) with
  | _, Some { result; _ } -> List.map (fun lval -> (lval, None)) (Option.to_list result)
  | Instr (Set (lval, e, _)), _ -> if Stmts.is_alias stmt && is_same lval e then [] else [ (lval, Some e) ]
  | Instr (Local_init (v, AssignInit init, _)), _ -> initialised (Cil.var v) init
  | _ -> []

let frame stmt =
  let listed b = match b.b_assigns with Writes all -> List.map (fun (t, _) -> t.it_content) all | WritesAny -> [] in
  match (Calls.of_stmt stmt, Calls.targets stmt) with
  | None, _ -> Some []
  | Some { callee = Direct _; _ }, [ callee ] when Funcs.has_assigns callee || not (Funcs.is_user_code callee) ->
    let all = List.concat_map listed (Compat.written_spec callee).spec_behavior in
    Some (List.map (Footprint.for_call stmt) (List.filter (fun t -> not (Logic_utils.is_result t)) all))
  | _ -> None

(* The pairs of pointers that a formula may tie together, and whether it says just that they are equal. *)
let rec ties opened p =
  let tie ~exact a b = if Terms.is_pointer a && Terms.is_pointer b then [ (a, b, exact); (b, a, exact) ] else [] in
  let in_predicate p =
    match p.pred_content with
    | Prel (Rneq, _, _) -> []
    | Prel (relation, a, b) -> tie ~exact:(relation = Req) a b
    | Papp ({ l_var_info = { lv_name = "\\subset"; _ }; _ }, _, [ a; b ]) -> tie ~exact:false a b
    | Papp (info, labels, args) when not (List.memq info opened) ->
      Option.fold ~none:[] ~some:(ties (info :: opened)) (Formula.unfold_predicate info labels args)
    | _ -> []
  in
  let in_term t = match t.term_node with TBinOp ((MinusPP | Eq), a, b) -> tie ~exact:false a b | _ -> [] in
  List.concat_map in_predicate (Walk.predicates (Walk.predicate p))
  @ List.concat_map in_term (Walk.terms (Walk.predicate p))

(* An edge says what a place gains, given all that is known so far. *)
type edge = { target : place; gain : t -> fact list; site : stmt option }

let rec tied t =
  match (Terms.uncast t).term_node with
  | TLval lval -> Some lval
  | Tbase_addr (_, t) | Tat (t, BuiltinLabel (Here | Post)) | TBinOp ((PlusPI | MinusPI), t, _) -> tied t
  | _ -> None

let edges_of_ties site ~place_of ~value_of p =
  let edge (a, b, exact) =
    let value = value_of b and is_bare = match (Terms.uncast a).term_node with TLval _ -> true | _ -> false in
    let gain flow = loosen (if exact && is_bare then facts flow value else move (facts flow value)) in
    Option.map (fun target -> { target; gain; site }) (Option.bind (tied a) place_of)
  in
  List.filter_map edge (ties [] p)

let place_of_lval lval = place (Logic_utils.lval_to_term_lval lval)
let is_pointer typ = match Compat.shape typ with Ptr _ -> true | _ -> false

let copy site target e =
  {
    target;
    gain =
      (let t = Terms.of_exp e in
       fun flow -> facts flow t);
    site;
  }

let assignment site (lval, value) =
  match (is_pointer (Cil.typeOfLval lval), value) with
  | false, _ -> None
  | true, Some e -> Option.map (fun target -> copy site target e) (place_of_lval lval)
  | true, None ->
    Option.map (fun target -> { target; gain = (fun _ -> [ fresh Elsewhere ]); site }) (place_of_lval lval)

let promised stmt (call : Compat.call) callee =
  let changes_pointers t = (Terms.each_pointer t (fun _ _ -> Logic_const.pfalse)).pred_content <> Ptrue in
  let may_store = Option.fold ~none:true ~some:(List.exists changes_pointers) (frame stmt) in
  let place_of = function
    | TResult _, TNoOffset -> Option.bind call.result place_of_lval
    | (TResult _, _) as lval -> place lval
    | TVar { lv_origin = Some { vformal = true; _ }; _ }, _ -> None
    | lval -> if may_store then place lval else None
  in
  let result t =
    match (t.term_node, call.result) with
    | TLval (TResult _, offset), Some lval ->
      Some { t with term_node = TLval (Logic_const.addTermOffsetLval offset (Logic_utils.lval_to_term_lval lval)) }
    | _ -> None
  in
  let value_of t = Cil.visitCilTerm (Walk.rewriter ~term:result ()) (Footprint.for_call stmt t) in
  let of_clause (_, p) = edges_of_ties (Some stmt) ~place_of ~value_of p.ip_content.tp_statement in
  if may_store || Terms.holds_pointer (Kernel_function.get_return_type callee) then
    List.concat_map (fun b -> List.concat_map of_clause b.b_post_cond) (Compat.written_spec callee).spec_behavior
  else []

let on_entry kf =
  let formal v = { target = Own v.vid; gain = (fun _ -> [ fresh Elsewhere; fresh (Argument v) ]); site = None } in
  (* How one argument lies to another is the caller's doing. *)
  let is_named fact = match fact.origin with Part _ | Constant _ | Literal _ -> true | _ -> false in
  let only_named edge = { edge with gain = (fun flow -> List.filter is_named (edge.gain flow)) } in
  let required p =
    List.map only_named (edges_of_ties None ~place_of:place ~value_of:Fun.id p.ip_content.tp_statement)
  in
  let starts_program = Funcs.name kf = Kernel.MainFunction.get () && not (Kernel.LibEntry.get ()) in
  let initial v =
    let values = ref [] in
    let note init =
      values := initialised (Cil.var v) init;
      init
    in
    if Terms.holds_pointer v.vtype && (starts_program || is_constant v.vtype) then
      Compat.map_initializer note (Uses.initializer_of v);
    List.filter_map (assignment None) !values
  in
  List.map formal (List.filter (fun v -> is_pointer v.vtype) (Kernel_function.get_formals kf))
  @ List.concat_map (fun b -> List.concat_map required b.b_requires) (Compat.written_spec kf).spec_behavior
  @ List.concat_map initial (Uses.of_functions [ kf ]).variables

(* A pointer whose own address is taken can be changed and read through a pointer. *)
let exposures stmt =
  let rec has_pointer_cells typ =
    match Compat.shape typ with Array (cell, _) -> has_pointer_cells cell | _ -> is_pointer typ
  in
  let link source target = { target; gain = (fun flow -> held flow source); site = None } in
  let exposed e =
    match e.enode with
    | (AddrOf lval | StartOf lval) when has_pointer_cells (Cil.typeOfLval lval) ->
      Option.fold ~none:[] ~some:(fun place -> [ link place Pointed; link Pointed place ]) (place_of_lval lval)
    | _ -> []
  in
  List.concat_map exposed (Stmts.evaluated stmt)

let solve edges =
  let flow = { held = Hashtbl.create 16; born = [] } in
  let grow changed { target; gain; _ } =
    let add known fact = if List.exists (same_fact fact) known then known else fact :: known in
    let known = held flow target in
    let all = List.fold_left add known (gain flow) in
    Hashtbl.replace flow.held target all;
    changed || all != known
  in
  let note_births { gain; site; _ } =
    let born fact = match fact.origin with Part lval -> Some (lval, site) | _ -> None in
    flow.born <- List.filter_map born (gain flow) @ flow.born
  in
  (* While nothing is held, an edge gives only the addresses that it takes itself. *)
  List.iter note_births edges;
  while List.fold_left grow false edges do
    ()
  done;
  flow

let takes_own_address kf =
  let is_own e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> not v.vglob | _ -> false in
  List.exists is_own (Walk.evaluated (Walk.body kf))

let summaries = Kernel_function.Hashtbl.create 64

let rec edges ~through_bodies kf =
  let of_stmt stmt =
    let of_call =
      match (Calls.of_stmt stmt, stmt.skind) with
      | Some ({ callee = Direct f; _ } as call), _ ->
        let callee = Globals.Functions.get f in
        promised stmt call callee @ if through_bodies then kept_by call callee else []
      | _, Return (Some e, _) when is_pointer (Cil.typeOf e) -> [ copy (Some stmt) Returned e ]
      | _ -> []
    in
    List.filter_map (assignment (Some stmt)) (writes stmt) @ of_call @ exposures stmt
  in
  on_entry kf @ List.concat_map of_stmt (Funcs.statements kf)

(* A contract need not say that the callee keeps an argument, and its body does. *)
and kept_by (call : Compat.call) callee =
  let is_mortal fact = match fact.origin with Local _ | Argument _ -> true | _ -> false in
  let edge (rank, place) =
    match
      (List.nth_opt call.args rank, if place = Returned then Option.bind call.result place_of_lval else Some place)
    with
    | Some e, Some target ->
      let { gain; _ } = copy None target e in
      Some { target; gain = (fun flow -> loosen (List.filter is_mortal (gain flow))); site = None }
    | _ -> None
  in
  List.filter_map edge (kept callee)

(* Each formal, by its rank, with the places outside the function that it may reach. In a recursion, the answers grow
   until they stay the same. A reload makes new functions, which may have the old numbers. *)
and kept kf =
  let known f = match Kernel_function.Hashtbl.find_opt summaries f with Some (g, _) -> g == f | None -> false in
  let summarise f =
    let flow = solve (edges ~through_bodies:true f) in
    let of_formal rank v =
      let is_it fact = match fact.origin with Argument w -> w == v | _ -> false in
      let reached place facts found =
        match place with Own _ -> found | _ -> if List.exists is_it facts then (rank, place) :: found else found
      in
      Hashtbl.fold reached flow.held []
    in
    List.sort compare (List.concat (List.mapi of_formal (Kernel_function.get_formals f)))
  in
  let has_body f =
    Funcs.is_user_code f && List.exists (fun v -> is_pointer v.vtype) (Kernel_function.get_formals f)
  in
  let settle group =
    let grow changed f =
      let before = snd (Kernel_function.Hashtbl.find summaries f) and now = if has_body f then summarise f else [] in
      Kernel_function.Hashtbl.replace summaries f (f, now);
      changed || now <> before
    in
    List.iter (fun f -> Kernel_function.Hashtbl.replace summaries f (f, [])) group;
    while List.fold_left grow false group && Calls.is_recursive group do
      ()
    done
  in
  if not (has_body kf) then []
  else (
    if not (known kf) then
      List.iter settle (List.filter (fun group -> not (List.for_all known group)) (Calls.groups [ kf ]));
    snd (Kernel_function.Hashtbl.find summaries kf))

let of_function kf = solve (edges ~through_bodies:(takes_own_address kf) kf)

let globals_holding is_wanted flow =
  Globals.Vars.fold (fun v _ found -> if is_wanted (held flow (Global v.vid)) then v :: found else found) []

let kept_in flow =
  let is_local fact = match fact.origin with Local _ -> true | _ -> false in
  List.map Terms.of_variable (globals_holding (List.exists is_local) flow)

let describe kf =
  let name = function
    | Member (_, field) -> "." ^ field
    | Global id ->
      Option.value ~default:""
        (Globals.Vars.fold (fun v _ found -> if v.vid = id then Some v.vname else found) None)
    | Returned -> "result"
    | Own _ | Pointed -> "memory"
  in
  let of_callee f =
    List.map (fun (rank, place) -> Printf.sprintf "%s keeps %d in %s" (Funcs.name f) rank (name place)) (kept f)
  in
  if takes_own_address kf then List.sort compare (List.concat_map of_callee (Calls.callees kf)) else []
