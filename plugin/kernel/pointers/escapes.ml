open Cil_types
open Logic_const
module Flow = Pointer_flow
module Terms = Pointer_terms

let locals flow t =
  let local (fact : Flow.fact) = match fact.origin with Local v -> Some v | _ -> None in
  List.sort_uniq Cil_datatype.Varinfo.compare (List.filter_map local (Flow.facts flow t))

let avoids variables t = pands (List.map (fun v -> pnot (Terms.in_variable v t)) variables)

(* [claim] unless the lvalue is part of the function's own storage. *)
let unless_own flow (host, _) claim =
  match host with
  | TVar { lv_origin = Some v; _ } when not v.vglob -> ptrue
  | TMem pointer ->
    let may_be_other (fact : Flow.fact) = match fact.origin with Elsewhere -> true | _ -> false in
    if List.exists may_be_other (Flow.facts flow pointer) then pimplies (avoids (locals flow pointer) pointer, claim)
    else ptrue
  | TVar _ | TResult _ -> claim

let add kf flow steady =
  let exit = Kernel_function.find_return kf and later = ref [] in
  let guard stmt text = Terms.guard kf stmt ~alarm:"dangling_pointer" ~text in
  let is_clear _ t = avoids (locals flow t) t in
  let rec in_value e =
    match (e.enode, Compat.shape (Cil.typeOf e)) with
    | _, Ptr _ -> is_clear () (Terms.uncast (Terms.of_exp e))
    | Lval lval, _ -> Terms.each_pointer (Terms.of_lval lval) is_clear
    | CastE (_, e), Comp _ -> in_value e
    | _ -> ptrue
  in
  (* A place that can still be named at the end may be cleared meanwhile. Any other must never get the address. *)
  let left_in stmt target ~at_once =
    let is_steady = match target.term_node with TLval lval -> Steady.has_address steady lval | _ -> false in
    let clear = Terms.each_pointer target (fun lval t -> unless_own flow lval (is_clear () t)) in
    let text = Show.term target ^ " is not left with the address of a local" in
    match (is_steady, at_once) with
    | true, _ -> later := (exit, text, clear) :: !later
    | false, Some p -> guard stmt text p
    | false, None -> List.iter (fun next -> later := (next, text, clear) :: !later) stmt.succs
  in
  let store stmt (lval, value) =
    let target = Terms.of_lval lval and outside = unless_own flow (Logic_utils.lval_to_term_lval lval) in
    match Option.map (fun e -> outside (in_value e)) value with
    | Some p when Footprint.is_empty p -> ()
    | at_once -> if Terms.holds_pointer (Cil.typeOfLval lval) then left_in stmt target ~at_once
  in
  let call stmt (call : Compat.call) =
    if List.exists (fun e -> not (Footprint.is_empty (in_value e))) call.args then
      List.iter (left_in stmt ~at_once:None) (Option.value (Flow.frame stmt) ~default:(Flow.kept_in flow))
  in
  let read stmt e =
    match (e.enode, Compat.shape (Cil.typeOf e)) with
    | Lval _, Ptr _ ->
      let t = Terms.of_exp e in
      let is_alive v =
        v.vformal
        || List.exists (fun block -> List.memq v block.blocals) (Kernel_function.find_all_enclosing_blocks stmt)
      in
      let ended = List.filter (fun v -> not (is_alive v)) (locals flow t) in
      if stmt != exit then
        guard stmt (Show.exp e ^ " is not the address of a local whose block has ended") (avoids ended t)
    | _ -> ()
  in
  let in_stmt stmt =
    List.iter (store stmt) (Flow.writes stmt);
    Option.iter (call stmt) (Calls.of_stmt stmt);
    List.iter (read stmt)
      (Basics.unique_by Show.exp (List.filter (fun e -> Terms.holds_pointer (Cil.typeOf e)) (Stmts.evaluated stmt)));
    match stmt.skind with
    | Return (Some e, _) -> guard stmt "the result is not the address of a local" (in_value e)
    | _ -> ()
  in
  if Flow.takes_own_address kf then (
    List.iter in_stmt (Funcs.statements kf);
    List.iter
      (fun (stmt, text, p) -> guard stmt text p)
      (Basics.unique_by (fun (stmt, text, _) -> (stmt.sid, text)) (List.rev !later)))
