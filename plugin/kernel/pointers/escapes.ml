open Cil_types
open Logic_const
module Terms = Pointer_terms

(* [is_needed]: the function takes the address of one of its own variables, and Eva does not answer for that. *)
type t = { kf : kernel_function; stable : Stable_values.t; is_needed : bool }

let start ({ kf; is_bytewise } : Obligation.context) stable =
  (* Eva reads a postcondition while the locals are still alive. *)
  let has_postcondition = List.concat_map Funcs.on_return (Funcs.behaviors kf) != [] in
  let is_own e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> not v.vglob | _ -> false in
  let is_needed = ((not is_bytewise) || has_postcondition) && List.exists is_own (Walk.evaluated (Walk.body kf)) in
  { kf; stable; is_needed }

let local kf (target : Points_to.target) =
  match target.root with
  | Variable v when (not v.vglob) && Option.equal ( == ) (Kernel_function.find_defining_kf v) (Some kf) -> Some v
  | _ -> None

(* Those of [kf] that a pointer in [owner] may lead to. *)
let locals_in kf owner t =
  List.sort_uniq Cil_datatype.Varinfo.compare (List.filter_map (local kf) (Points_to.of_term (Within kf) owner t))

let locals kf = locals_in kf kf
let avoids variables t = pands (List.map (fun v -> pnot (Terms.in_variable v t)) variables)
let is_clear kf t = avoids (locals kf t) t
let obligation stmt text p = [ Obligation.make Dangling stmt text (Obligation.unless_trivial Points_to p) ]

(* [claim] unless the lvalue is part of the function's own storage. *)
let unless_own kf (host, _) claim =
  match host with
  | TVar { lv_origin = Some v; _ } when not v.vglob -> ptrue
  | TMem pointer ->
    if List.for_all (fun target -> Option.is_some (local kf target)) (Points_to.of_term (Within kf) kf pointer) then
      ptrue
    else pimplies (is_clear kf pointer, claim)
  | TVar _ | TResult _ -> claim

let rec in_value kf e =
  match (e.enode, Compat.shape (Cil.typeOf e)) with
  | _, Ptr _ -> is_clear kf (Terms.uncast (Terms.of_exp e))
  | Lval lval, _ -> Terms.each_pointer (Terms.of_lval lval) (fun _ -> is_clear kf)
  | CastE (_, e), Comp _ -> in_value kf e
  | _ -> ptrue

(* A place that can still be named at the end may be cleared meanwhile. Any other must never get the address. *)
let left_in { kf; stable; _ } stmt ~at_once target =
  let is_stable = match target.term_node with TLval lval -> Stable_values.has_address stable lval | _ -> false in
  let clear = Terms.each_pointer target (fun lval t -> unless_own kf lval (is_clear kf t)) in
  let text = Show.term target ^ " is not left with the address of a local" in
  match (is_stable, at_once) with
  | _, None when Footprint.is_empty clear -> []
  | true, _ -> obligation (Kernel_function.find_return kf) text clear
  | false, Some p -> obligation stmt text p
  | false, None -> (
      match target.term_node with
      | TLval lval when not (Stable_values.is_moved_by kf stmt lval) ->
        List.concat_map (fun next -> obligation next text clear) stmt.succs
      (* Afterwards it names another place, as [s->items[s->count]] does after a push. *)
      | _ ->
        let is_own lval t = if locals kf t == [] then ptrue else unless_own kf lval pfalse in
        obligation stmt text (Terms.each_pointer target is_own))

let of_store context stmt lval value =
  let outside e = unless_own context.kf (Logic_utils.lval_to_term_lval lval) (in_value context.kf e) in
  if not (context.is_needed && Scalars.holds_pointer (Cil.typeOfLval lval)) then []
  else
    match Option.map outside value with
    | Some p when Footprint.is_empty p -> []
    | at_once -> left_in context stmt ~at_once (Terms.of_lval lval)

(* What a callee may leave the address of a local in, beyond its frame: a global, or [None] for a place with no name. *)
let kept_by kf stmt =
  let has_frame = Option.is_some (Frame.at_call stmt) in
  let in_callee callee store =
    let is_local e =
      let clear t = if locals_in kf callee t == [] then ptrue else pfalse and t = Terms.of_exp e in
      match e.enode with
      | Lval source -> not (Footprint.is_empty (Terms.each_pointer (Terms.of_lval source) (fun _ -> clear)))
      | _ -> Terms.is_pointer t && not (Footprint.is_empty (clear t))
    in
    let outlives : Points_to.root -> bool = function
      | Allocated _ -> true
      | Variable v when not v.vglob -> false
      | _ -> not has_frame
    in
    let of_store (lval, value) =
      match lval with
      | _ when not (Scalars.holds_pointer (Cil.typeOfLval lval) && Option.fold ~none:true ~some:is_local value) ->
        None
      | _ when Option.is_none value && not (is_local (Cil.new_exp ~loc:(Stmts.loc store) (Lval lval))) -> None
      | Var v, _ -> if v.vglob && not has_frame then Some (Some v) else None
      | Mem p, _ ->
        let targets = Points_to.of_exp (Within kf) callee p in
        if List.exists (fun (it : Points_to.target) -> outlives it.root) targets then Some None else None
    in
    (* The library may store what it is given, as [strtol] does, or what that leads to, as [memcpy] does. *)
    let of_region : Effects.region -> _ = function
      | Cells { root = Variable v; _ } when Place.in_libc v.vdecl -> None
      | Cells { root; typ; _ } when outlives root && (Scalars.holds_pointer typ || Layout.is_void typ) ->
        Some (match root with Variable v -> Some v | _ -> None)
      | _ -> None
    and is_lent e =
      let pointer = Cil.stripCasts e in
      let behind () = Cil.new_exp ~loc:e.eloc (Lval (Cil.mkMem ~addr:pointer ~off:NoOffset)) in
      let leads_on = Option.fold ~none:false ~some:Scalars.holds_pointer (Layout.target (Cil.typeOf pointer)) in
      Layout.is_pointer (Cil.typeOf e) && (is_local e || (leads_on && is_local (behind ())))
    in
    List.filter_map of_store (Calls.stores store)
    @ if List.exists Funcs.is_user_code (Calls.targets store) || not (List.exists is_lent (Calls.args store)) then []
    else List.filter_map of_region (Effects.of_call (Within kf) store).writes
  in
  let callees =
    List.filter Funcs.is_user_code (List.concat_map Pointer_graph.reached_from (Pointer_graph.callees stmt))
  in
  List.concat_map (fun callee -> List.concat_map (in_callee callee) (Funcs.statements callee)) callees

let of_call ({ kf; _ } as context) stmt =
  let of_place = function
    | Some v -> left_in context stmt ~at_once:None (Terms.of_variable v)
    | None ->
      let why = "the callee may leave the address of a local in a new block, or in a place that no `assigns` names" in
      let instead =
        "Give the callee an `assigns` that lists the place, or keep the object longer than its address."
      in
      let refusal = Obligation.refused { kf; is_bytewise = false } stmt ~why ~instead in
      [ Obligation.make Dangling stmt "the callee keeps no address of a local" refusal ]
  in
  (* No pointer is followed through a copy between two types. *)
  let is_punned =
    match (Calls.targets stmt, List.map Init_flow.uncast (Calls.args stmt)) with
    | [ callee ], [ dest; source; _ ] when context.is_needed && List.mem (Funcs.name callee) [ "memcpy"; "memmove" ] ->
      let cell e = Option.map Layout.element (Layout.target (Cil.typeOf e)) in
      (not (Option.equal Layout.same (cell dest) (cell source)))
      && not (Footprint.is_empty (in_value kf (Cil.new_exp ~loc:source.eloc (Lval (Mem source, NoOffset)))))
    | _ -> false
  in
  if is_punned then of_place None
  else if context.is_needed then
    List.concat_map (left_in context stmt ~at_once:None) (Option.value (Frame.at_call stmt) ~default:[])
    @ List.concat_map of_place (kept_by kf stmt)
  else []

(* A switch enters its block at any case. *)
let entries block =
  let inside = Walk.statements (Walk.all (List.map Walk.stmt block.bstmts)) in
  let is_entered stmt = stmt.labels != [] && List.exists (fun before -> not (List.memq before inside)) stmt.preds in
  Basics.take 1 block.bstmts @ List.filter is_entered inside

(* Each turn of a loop makes the variables of its body anew, and WP gives them the same addresses. This gives the
   variables of those blocks around the statement that may be entered again. *)
let repeated kf stmt =
  let repeats block =
    block != (Kernel_function.get_definition kf).sbody
    && List.exists Stable_values.may_repeat (entries block)
  in
  let blocks = List.filter repeats (Kernel_function.find_all_enclosing_blocks stmt) in
  List.concat_map (fun block -> List.map (fun v -> (v, block)) block.blocals) blocks

(* Whether the place may still hold, at the statement, what an earlier turn of the block left in it. *)
let is_kept_from { stable; _ } block stmt ((host, _) as place) =
  let is_fixed = lazy (Stable_values.has_address stable place) in
  let assigns at =
    let is_it (lval, _) = Logic_utils.is_same_tlval (Logic_utils.lval_to_term_lval lval) place in
    List.exists is_it (Calls.stores at) && (Lazy.force is_fixed || List.equal ( == ) at.succs [ stmt ])
  in
  let is_made_anew =
    match host with
    | TVar { lv_origin = Some v; _ } ->
      let declares inner = List.memq v inner.blocals in
      List.exists declares (block :: Witness.blocks_in (Walk.all (List.map Walk.stmt block.bstmts)))
    | TVar _ | TMem _ | TResult _ -> false
  in
  (not is_made_anew) && List.memq stmt (Stmts.reachable ~stops:assigns (entries block))

(* Whether the local may have ended since the place was given its address. *)
let has_ended ({ kf; _ } as context) stmt place v =
  match (List.assq_opt v (repeated kf stmt), place) with
  | Some block, Some place -> is_kept_from context block stmt place
  | _ ->
    let around = Kernel_function.find_all_enclosing_blocks stmt in
    not (v.vformal || List.exists (fun block -> List.memq v block.blocals) around)

let of_load ({ kf; is_needed; _ } as context) stmt e =
  let t = Terms.of_exp e in
  let has_ended = has_ended context stmt (match t.term_node with TLval lval -> Some lval | _ -> None) in
  if is_needed && stmt != Kernel_function.find_return kf then
    obligation stmt
      (Show.exp e ^ " is not the address of a local whose block has ended")
      (avoids (List.filter has_ended (locals kf t)) t)
  else []

(* All the places in which the function or its callees may leave a pointer. *)
let written_places kf =
  let of_stmt stmt =
    List.map (fun (lval, _) -> Terms.of_lval lval) (Calls.stores stmt)
    @ Option.value (Frame.at_call stmt) ~default:[]
    @ List.filter_map (Option.map Terms.of_variable) (kept_by kf stmt)
  in
  Basics.unique_by Show.term (List.concat_map of_stmt (Funcs.statements kf))

let of_hidden_loads ({ kf; stable; is_needed } as context) stmt =
  let is_before block = List.memq stmt (Stmts.reachable (entries block)) in
  let may_have_ended block = List.exists (Fun.negate Layout.is_register) block.blocals && is_before block in
  let blocks = if is_needed then List.filter may_have_ended (Witness.blocks_in (Walk.body kf)) else [] in
  let reads =
    lazy
      (let copied = List.filter (fun lval -> Layout.is_aggregate (Cil.typeOfLval lval)) (Stmts.loaded stmt) in
       (Effects.of_call (Within kf) stmt).reads @ List.concat_map (Effects.of_lval (Within kf) kf) copied)
  in
  let is_fresh lval t =
    let is_stale v = List.exists (fun b -> List.memq v b.blocals) blocks && has_ended context stmt (Some lval) v in
    match List.filter is_stale (locals kf t) with
    | stale when stale == [] || not (Effects.any_meet (Effects.of_term (Within kf) kf t) (Lazy.force reads)) -> ptrue
    | stale -> if Stable_values.has_address stable lval then avoids stale t else pfalse
  in
  let of_place place =
    match Terms.each_pointer place is_fresh with
    | p when Footprint.is_empty p -> []
    | p -> obligation stmt (Show.term place ^ " does not hold the address of a local that has ended") p
  in
  if blocks == [] || Lazy.force reads == [] then [] else List.concat_map of_place (written_places kf)

let of_return { kf; is_needed; _ } stmt = function
  | Some e when is_needed && Scalars.holds_pointer (Cil.typeOf e) ->
    obligation stmt "the result is not the address of a local" (in_value kf e)
  | _ -> []
