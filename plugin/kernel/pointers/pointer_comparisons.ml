open Cil_types
open Logic_const
module Flow = Pointer_flow
module Terms = Pointer_terms

let is_moved flow t = List.exists (fun (fact : Flow.fact) -> fact.moved) (Flow.facts flow t)

(* An empty range may be anywhere, so two equal pointers need no object. *)
let in_one_object flow a b =
  let is_in t = por (Terms.readable t, Terms.readable (Terms.shift t Z.minus_one)) in
  let moved = List.filter (is_moved flow) [ a; b ] in
  pand (Terms.same_block a b, if moved = [] then ptrue else por (Terms.equal a b, pands (List.map is_in moved)))

let literals flow t =
  List.filter_map
    (fun (fact : Flow.fact) -> match fact.origin with Literal name -> Some name | _ -> None)
    (Flow.facts flow t)

(* One past an object may be where another starts, and literals may share their storage. *)
let has_one_answer flow a b =
  let may_share = List.exists (fun one -> List.exists (( <> ) one) (literals flow b)) (literals flow a) in
  let is_no_literal t = match t.term_node with TConst _ -> pfalse | _ -> pvalid (here_label, t) in
  let apart =
    List.map Terms.readable (List.filter (is_moved flow) [ a; b ])
    @ if may_share then [ por (is_no_literal a, is_no_literal b) ] else []
  in
  if apart = [] || Terms.is_null a || Terms.is_null b then ptrue
  else pors [ Terms.same_block a b; Terms.null a; Terms.null b; pands apart ]

let is_pointer e = match Compat.shape (Cil.typeOf e) with Ptr _ -> true | _ -> false
let operand e = Terms.uncast (Terms.of_exp e)

(* The arguments that the callee's contract compares with each other. *)
let compared_by stmt callee =
  let rec formal t =
    match (Terms.uncast t).term_node with
    | Tat (t, _) -> formal t
    | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) when v.vformal && Terms.is_pointer t ->
      Option.bind (Calls.of_stmt stmt) (fun call ->
          List.nth_opt call.args (Kernel_function.get_formal_position v callee))
    | _ -> None
  in
  let pair a b = match (formal a, formal b) with Some a, Some b -> Some (a, b) | _ -> None in
  let in_predicate p = match p.pred_content with Prel ((Req | Rneq), a, b) -> pair a b | _ -> None in
  let in_term t = match t.term_node with TBinOp ((Eq | Ne), a, b) -> pair a b | _ -> None in
  let contract visitor = Uses.visit_contract visitor callee in
  if Funcs.is_libc callee then []
  else List.filter_map in_predicate (Walk.predicates contract) @ List.filter_map in_term (Walk.terms contract)

let add kf flow =
  let equality stmt (a, b) =
    let text = Printf.sprintf "%s == %s does not depend on where objects lie" (Show.exp a) (Show.exp b) in
    Terms.guard kf stmt ~alarm:"ptr_comparison" ~text (has_one_answer flow (operand a) (operand b))
  in
  let in_exp stmt e =
    let related alarm a b =
      let text = Printf.sprintf "%s and %s are in one object, or just past it" (Show.exp a) (Show.exp b) in
      Terms.guard kf stmt ~alarm ~text (in_one_object flow (operand a) (operand b))
    in
    match e.enode with
    | BinOp (MinusPP, a, b, _) -> related "differing_blocks" a b
    | BinOp ((Lt | Le | Gt | Ge), a, b, _) when is_pointer a && is_pointer b -> related "ptr_comparison" a b
    | BinOp ((Eq | Ne), a, b, _) when is_pointer a && is_pointer b && not (Calls.is_function_pointer a) ->
      equality stmt (a, b)
    | _ -> ()
  in
  let in_stmt stmt =
    let name (a, b) = (Show.exp a, Show.exp b) in
    List.iter (in_exp stmt) (Stmts.evaluated stmt);
    List.iter (equality stmt) (Basics.unique_by name (List.concat_map (compared_by stmt) (Calls.targets stmt)))
  in
  List.iter in_stmt (Funcs.statements kf)
