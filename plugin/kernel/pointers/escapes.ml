open Cil_types
open Logic_const
module Terms = Pointer_terms

(* [is_needed]: the function takes the address of one of its own variables, and Eva does not answer for that. *)
type t = { kf : kernel_function; steady : Steady.t; is_needed : bool }

let start ({ kf; is_bytewise } : Obligation.context) steady =
  (* Eva reads a postcondition while the locals are still alive. *)
  let has_postcondition =
    List.exists (fun b -> List.mem_assoc Normal b.b_post_cond) (Compat.written_spec kf).spec_behavior
  in
  let is_own e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> not v.vglob | _ -> false in
  {
    kf;
    steady;
    is_needed = ((not is_bytewise) || has_postcondition) && List.exists is_own (Walk.evaluated (Walk.body kf));
  }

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
let left_in { kf; steady; _ } stmt ~at_once target =
  let is_steady = match target.term_node with TLval lval -> Steady.has_address steady lval | _ -> false in
  let clear = Terms.each_pointer target (fun lval t -> unless_own kf lval (is_clear kf t)) in
  let text = Show.term target ^ " is not left with the address of a local" in
  match (is_steady, at_once) with
  | _, None when Footprint.is_empty clear -> []
  | true, _ -> obligation (Kernel_function.find_return kf) text clear
  | false, Some p -> obligation stmt text p
  | false, None -> List.concat_map (fun next -> obligation next text clear) stmt.succs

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
    let has_local t = locals_in kf callee t != [] in
    let outlives (target : Points_to.target) =
      match target.root with Allocated _ -> true | Variable v when not v.vglob -> false | _ -> not has_frame
    in
    let of_store (lval, value) =
      let is_local e =
        not
          (Footprint.is_empty
             (match e.enode with
              | Lval source ->
                Terms.each_pointer (Terms.of_lval source) (fun _ t -> if has_local t then pfalse else ptrue)
              | _ -> if Terms.is_pointer (Terms.of_exp e) && has_local (Terms.of_exp e) then pfalse else ptrue))
      in
      match lval with
      | _ when not (Scalars.holds_pointer (Cil.typeOfLval lval) && Option.fold ~none:true ~some:is_local value) ->
        None
      | _ when Option.is_none value && not (is_local (Cil.new_exp ~loc:(Stmts.loc store) (Lval lval))) -> None
      | Var v, _ -> if v.vglob && not has_frame then Some (Some v) else None
      | Mem p, _ -> if List.exists outlives (Points_to.of_exp (Within kf) callee p) then Some None else None
    in
    List.filter_map of_store (Calls.stores store)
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
  if context.is_needed then
    List.concat_map (left_in context stmt ~at_once:None) (Option.value (Frame.at_call stmt) ~default:[])
    @ List.concat_map of_place (kept_by kf stmt)
  else []

(* Whether some path leads from the start of the block to the statement, and does not assign the lvalue. *)
let is_kept_from block stmt lval =
  let seen = Cil_datatype.Stmt.Hashtbl.create 16 in
  let assigns at = List.exists (fun (other, _) -> Cil_datatype.LvalStructEq.equal other lval) (Calls.stores at) in
  let rec reaches at =
    at == stmt
    || (not (Cil_datatype.Stmt.Hashtbl.mem seen at || assigns at))
       &&
       (Cil_datatype.Stmt.Hashtbl.add seen at ();
        List.exists reaches at.succs)
  in
  List.exists reaches (Basics.take 1 block.bstmts)

let of_load { kf; is_needed; _ } stmt e =
  let t = Terms.of_exp e and around = Kernel_function.find_all_enclosing_blocks stmt in
  let declaring v = List.find_opt (fun block -> List.memq v block.blocals) around in
  (* Each turn of a loop makes the variable anew, and WP gives it the same address. *)
  let is_of_earlier_turn block =
    let is_inside v =
      Option.fold ~none:false
        ~some:(fun own ->
            own == block
            || List.exists
              (fun b -> b == block)
              (List.concat_map Kernel_function.find_all_enclosing_blocks (Basics.take 1 own.bstmts)))
        (declaring v)
    in
    match e.enode with
    | Lval ((host, _) as lval) ->
      (match host with Var v -> not (is_inside v) | Mem _ -> true)
      && List.exists Steady.may_repeat (Basics.take 1 block.bstmts)
      && block != (Kernel_function.get_definition kf).sbody
      && is_kept_from block stmt lval
    | _ -> false
  in
  let has_ended v = (not v.vformal) && Option.fold ~none:true ~some:is_of_earlier_turn (declaring v) in
  if is_needed && stmt != Kernel_function.find_return kf then
    obligation stmt
      (Show.exp e ^ " is not the address of a local whose block has ended")
      (avoids (List.filter has_ended (locals kf t)) t)
  else []

let of_return { kf; is_needed; _ } stmt = function
  | Some e when is_needed && Scalars.holds_pointer (Cil.typeOf e) ->
    obligation stmt "the result is not the address of a local" (in_value kf e)
  | _ -> []
