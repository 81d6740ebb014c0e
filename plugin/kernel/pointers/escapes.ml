open Cil_types
open Logic_const
module Terms = Pointer_terms

(* [is_needed]: the function takes the address of one of its own variables, and Eva does not answer for that. *)
type t = { kf : kernel_function; steady : Steady.t; is_needed : bool }

let start ({ kf; is_bytewise } : Obligation.context) steady =
  (* Eva reads a postcondition while the locals are still alive. *)
  let has_postcondition = List.exists (fun b -> List.mem_assoc Normal b.b_post_cond) (Compat.written_spec kf).spec_behavior in
  let is_own e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> not v.vglob | _ -> false in
  { kf; steady; is_needed = ((not is_bytewise) || has_postcondition) && List.exists is_own (Walk.evaluated (Walk.body kf)) }

let local kf (target : Points_to.target) =
  match target.root with
  | Variable v when (not v.vglob) && Option.equal ( == ) (Kernel_function.find_defining_kf v) (Some kf) -> Some v
  | _ -> None

let locals kf t =
  List.sort_uniq Cil_datatype.Varinfo.compare (List.filter_map (local kf) (Points_to.of_term (Within kf) kf t))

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

let of_call ({ kf; _ } as context) stmt (call : Compat.call) =
  let may_hold_local v =
    Layout.target (Layout.element v.vtype) != None
    && List.exists (fun target -> Option.is_some (local kf target)) (Points_to.of_holder (Within kf) (Variable v))
  in
  let globals () =
    Globals.Vars.fold (fun v _ all -> if may_hold_local v then Terms.of_variable v :: all else all) []
  in
  if context.is_needed && List.exists (fun e -> not (Footprint.is_empty (in_value kf e))) call.args then
    List.concat_map (left_in context stmt ~at_once:None)
      (match Frame.at_call stmt with Some frame -> frame | None -> globals ())
  else []

let of_load { kf; is_needed; _ } stmt e =
  let t = Terms.of_exp e in
  let has_ended v =
    not
      (v.vformal
       || List.exists (fun block -> List.memq v block.blocals) (Kernel_function.find_all_enclosing_blocks stmt))
  in
  if is_needed && stmt != Kernel_function.find_return kf then
    obligation stmt
      (Show.exp e ^ " is not the address of a local whose block has ended")
      (avoids (List.filter has_ended (locals kf t)) t)
  else []

let of_return { kf; is_needed; _ } stmt = function
  | Some e when is_needed && Scalars.holds_pointer (Cil.typeOf e) ->
    obligation stmt "the result is not the address of a local" (in_value kf e)
  | _ -> []
