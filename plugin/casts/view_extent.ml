open Cil_types

type t = { block : block; first : stmt; last : stmt; held : stmt list; is_written : bool }

exception Unfollowed

let require holds = if not holds then raise Unfollowed
let is_pointer e = Layout.is_pointer (Cil.typeOf e)

(* The pointer, and the variables that are given it. *)
type view = { cast : exp; holders : varinfo list }

let rec is_view view e =
  e == view.cast
  ||
  match e.enode with
  | Lval (Var v, NoOffset) -> List.memq v view.holders
  | CastE (_, inner) | BinOp ((PlusPI | MinusPI), inner, _, _) -> is_pointer e && is_view view inner
  | AddrOf (Mem inner, NoOffset) -> is_view view inner
  | _ -> false

let assignment stmt =
  match stmt.skind with
  | Instr (Set ((Var v, NoOffset), e, _) | Local_init (v, AssignInit (SingleInit e), _)) -> Some (v, e)
  | _ -> None

let rec with_holders kf view =
  let is_new (v, e) = is_view view e && not (List.memq v view.holders) in
  match List.find_opt is_new (List.filter_map assignment (Funcs.statements kf)) with
  | None -> view
  | Some (v, _) ->
    require (Layout.is_register v && not v.vformal);
    with_holders kf { view with holders = v :: view.holders }

let mentions view stmt =
  let is_holder v = List.memq v view.holders in
  List.memq view.cast (Stmts.evaluated stmt)
  || List.exists is_holder (Walk.variables (Walk.own stmt) @ Walk.logic_variables (Walk.annotations stmt))

(* It is only read through, written through, compared with itself, held or lent. Says whether it is written through. *)
let check_use view stmt =
  let is_view = is_view view and lent = List.filter (is_view view) (Calls.args stmt) in
  let in_exp e =
    match e.enode with
    | BinOp ((PlusPI | MinusPI), _, _, _) -> ()
    | BinOp (_, a, b, _) -> require (is_view a = is_view b || Layout.is_null a || Layout.is_null b)
    | CastE (_, inner) -> require (is_view e || not (is_view inner))
    | _ -> ()
  in
  List.iter in_exp (Stmts.evaluated stmt);
  require (List.length lent = 0 || not (Given_addresses.may_outlast stmt));
  (match (assignment stmt, stmt.skind, Init_flow.target stmt) with
   | Some (v, e), _, _ -> require (List.memq v view.holders = is_view e)
   | None, (Instr (Set (_, e, _)) | Return (Some e, _)), _ -> require (not (is_view e))
   | None, Instr (Local_init (_, AssignInit init, _)), _ ->
     require (not (List.exists is_view (Walk.initial_values init)))
   | None, Instr (Asm _), _ -> raise Unfollowed
   | None, _, Some (Var v, _) -> require (not (List.memq v view.holders))
   | _ -> ());
  List.exists (Given_addresses.may_write stmt) lent
  || match Init_flow.target stmt with Some (Mem p, _) -> is_view p | _ -> false

let inside stmts = List.concat_map (fun stmt -> Walk.statements (Walk.stmt stmt)) stmts

let rec leads_to stmt outer =
  outer == stmt
  ||
  match outer.skind with
  | Block block -> List.exists (leads_to stmt) block.bstmts
  | UnspecifiedSequence parts -> List.exists (fun (part, _, _, _, _) -> leads_to stmt part) parts
  | _ -> false

(* The innermost block with a run of statements that holds all the uses, and whose first always makes the cast. *)
let span kf stmt uses =
  let rec from_cast = function first :: rest when not (leads_to stmt first) -> from_cast rest | run -> run in
  let rec to_last_use = function
    | last :: earlier when not (List.exists (fun use -> List.memq use uses) (inside [ last ])) -> to_last_use earlier
    | reversed -> reversed
  in
  let of_block block =
    let reversed = to_last_use (List.rev (from_cast block.bstmts)) in
    let held = inside reversed in
    if List.for_all (fun use -> List.memq use held) uses then Some (block, List.rev reversed) else None
  in
  match List.find_map of_block (Walk.enclosing_blocks kf stmt) with
  | Some found when List.hd uses == stmt -> found
  | _ -> raise Unfollowed

let overlap a b = List.exists (fun part -> List.mem part (Layout.kinds_in b)) (Layout.kinds_in a)

let leads_into whole typ =
  let seen = ref [] in
  let rec follow typ =
    match Compat.shape typ with
    | Ptr target -> Layout.is_void target || overlap whole target || follow target
    | Array (cell, _) -> follow cell
    | Comp comp when not (List.mem comp.ckey !seen) ->
      seen := comp.ckey :: !seen;
      List.exists (fun f -> follow f.ftype) (Layout.members comp)
    | _ -> false
  in
  follow typ

let root_of e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> Some v | _ -> None

let is_mutable v = not (Scalars.has_part Compat.is_const v.vtype)

(* No pointer to it is ever kept, but for the view. *)
let is_private kf ~address v =
  let in_stmt stmt =
    let is_lent e =
      List.exists (fun arg -> Layout.origin arg == e) (Calls.args stmt)
      && not (Given_addresses.may_outlast stmt)
    in
    List.for_all
      (fun e -> e == address || (not (Option.equal ( == ) (root_of e) (Some v))) || is_lent e)
      (Stmts.evaluated stmt)
  in
  (not v.vglob) && List.for_all in_stmt (Funcs.statements kf)

let check_alone kf view ~address ~whole ~is_written ~is_shared =
  let root = root_of address in
  let may_be v =
    match root with Some root -> v == root | None -> (not (Layout.is_register v)) && overlap whole v.vtype
  in
  let may_lead typ = is_shared && leads_into whole typ in
  let is_known v = may_be v || ((not (List.memq v view.holders)) && may_lead v.vtype) in
  let touches ((host, _) as lval) =
    match host with
    | Var v -> may_be v
    | Mem p -> is_shared && (not (is_view view p)) && overlap whole (Cil.typeOfLval lval)
  in
  let own = Walk.evaluated (Walk.exp address) in
  let in_exp e =
    match e.enode with
    | _ when List.memq e own -> ()
    | Lval lval -> require (not (is_written && touches lval))
    | AddrOf lval | StartOf lval -> require (not (touches lval))
    | _ -> ()
  in
  let definitions () = Walk.definitions (Uses.of_functions [ kf ]).logic in
  let in_logic = lazy (List.filter (fun v -> v.vglob) (Walk.logic_variables (definitions ()))) in
  fun stmt ->
    List.iter in_exp (Stmts.evaluated stmt);
    require (not (Option.fold ~none:false ~some:touches (Init_flow.target stmt)));
    require
      (List.for_all
         (fun e -> is_view view e || not (may_lead (Cil.typeOf (Layout.origin e))))
         (Calls.args stmt));
    let callees = Calls.closure (Calls.targets stmt) in
    require (Option.is_none (Calls.of_stmt stmt) || List.length callees > 0);
    let of_annotations =
      match Annotations.code_annot stmt with
      | [] -> []
      | _ -> Lazy.force in_logic @ Walk.logic_variables (Walk.annotations stmt)
    in
    require (not (List.exists is_known (of_annotations @ (Uses.of_functions callees).variables)))

(* The bytes are copied back after the last statement. *)
let check_ending run held =
  let is_held stmt = List.memq stmt held in
  let enclosed jump =
    let encloses outer =
      List.memq jump (inside [ outer ])
      && match (outer.skind, jump.skind) with Loop _, _ | Switch _, Break _ -> true | _ -> false
    in
    List.exists encloses (inside run)
  in
  let stays stmt =
    match stmt.skind with
    | Return _ -> false
    | Goto (target, _) -> is_held !target
    | Break _ | Continue _ -> enclosed stmt
    | _ -> true
  in
  require (List.for_all stays held)

(* The copies compute the address again. *)
let check_stable held ~address =
  let is_assigned v stmt = match Init_flow.target stmt with Some (Var w, _) -> w == v | _ -> false in
  let is_stable e =
    match e.enode with
    | Lval (Var v, _) -> Layout.is_register v && not (List.exists (is_assigned v) held)
    | Lval (Mem _, _) -> false
    | _ -> true
  in
  require (List.for_all is_stable (Walk.evaluated (Walk.exp address)))

let find kf stmt ~cast ~address ~whole =
  try
    let view = with_holders kf { cast; holders = [] } in
    let uses = List.filter (mentions view) (Funcs.statements kf) in
    let is_written = List.mem true (List.map (check_use view) uses) in
    let block, run = span kf stmt uses in
    let held = inside run in
    let is_entered other = List.for_all (fun before -> List.memq before held) other.preds in
    require (stmt.labels = [] && (List.hd run).labels = []);
    require (List.for_all (fun other -> other == List.hd run || is_entered other) held);
    let is_shared = not (Option.fold ~none:false ~some:(is_private kf ~address) (root_of address)) in
    List.iter (check_alone kf view ~address ~whole ~is_written ~is_shared) held;
    (* A pointer reaches a member of a union at the types of the others too. *)
    let in_union (target : Points_to.target) = target.unions != [] in
    require (not (is_shared && List.exists in_union (Points_to.of_exp Loaded kf address)));
    (* The copy would outlive a block, which a pointer of any type can free. *)
    let heap = Heap_effects.of_statements held in
    require (Option.is_some (root_of address) || (heap.is_complete && not heap.frees));
    let is_writable = is_written || Option.fold ~none:false ~some:is_mutable (root_of address) in
    require (List.for_all (View_claims.ignore_block ~holders:view.holders ~is_view:(is_view view) ~is_writable) held);
    require ((not is_written) || View_claims.ignore_states kf held);
    if is_written then check_ending run held;
    if is_written || List.hd run != stmt then check_stable held ~address;
    Some { block; first = List.hd run; last = List.hd (List.rev run); held; is_written }
  with Unfollowed -> None

(* Two copies have two addresses, though they may be of one object. *)
let relates_addresses stmt =
  let definitions = Walk.definitions (Uses.of_functions [ Kernel_function.find_englobing_kf stmt ]).logic in
  let own = Walk.all (Walk.annotations stmt :: List.map Walk.contract (Calls.targets stmt)) in
  let piece = Walk.all (if Walk.predicates own != [] then [ own; definitions ] else []) in
  let is_address t = Pointer_terms.(is_pointer t && not (is_null t)) in
  let in_predicate p =
    match p.pred_content with Prel (_, a, b) -> is_address a && is_address b | Pseparated _ -> true | _ -> false
  and in_term t =
    match t.term_node with TBinOp (_, a, b) -> is_address a && is_address b | Toffset _ -> true | _ -> false
  in
  List.exists in_predicate (Walk.predicates piece) || List.exists in_term (Walk.terms piece)

let conflict (a, address, whole) (b, other_address, other) =
  let shared = List.filter (fun stmt -> List.memq stmt b.held) a.held in
  shared != []
  && (match (root_of address, root_of other_address) with Some v, Some w -> v == w | _ -> overlap whole other)
  && (a.is_written || b.is_written || List.exists relates_addresses shared)
