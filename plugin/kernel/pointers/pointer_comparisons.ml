open Cil_types
open Logic_const
module Terms = Pointer_terms

let targets (context : Obligation.context) = Points_to.of_term (Obligation.own context) context.kf
let is_moved context t = List.exists (fun (target : Points_to.target) -> target.is_moved) (targets context t)
let operand e = Terms.uncast (Terms.of_exp e)

(* An empty range may be anywhere, so two equal pointers need no object. *)
let in_one_object context a b =
  let is_in t = por (Terms.readable t, Terms.readable (Terms.shift t Z.minus_one)) in
  let moved = List.filter (is_moved context) [ a; b ] in
  pand (Terms.same_block a b, if moved == [] then ptrue else por (Terms.equal a b, pands (List.map is_in moved)))

let in_one_object_for_eva a b =
  let a = operand a and b = operand b in
  pands [ Terms.same_block a b; pobject_pointer (here_label, a); pobject_pointer (here_label, b) ]

let of_related context stmt kind a b =
  let text = Printf.sprintf "%s and %s are in one object, or just past it" (Show.exp a) (Show.exp b) in
  Obligation.make ~subject:(Pointers (a, b)) kind stmt text (Formula (in_one_object context (operand a) (operand b)))

let may_share_storage context a b =
  let literals t =
    List.filter Points_to.is_literal (List.map (fun (it : Points_to.target) -> it.root) (targets context t))
  in
  List.exists (fun one -> not (List.for_all (Points_to.same_root one) (literals b))) (literals a)

let are_in_two_members (context : Obligation.context) a b =
  let member (target : Points_to.target) = Option.bind target.part (fun part -> Terms.last_field (snd part.lval)) in
  let members calls t = List.map member (Points_to.of_term (Obligation.whole context) ~calls context.kf t) in
  let under calls =
    let these = members calls a and those = members calls b in
    these != [] && those != []
    && List.for_all Option.is_some (these @ those)
    && not (List.exists (fun one -> List.exists (Option.equal ( == ) one) those) these)
  in
  let is_call stmt = List.memq context.kf (Pointer_graph.callees stmt) in
  let calls () = List.filter is_call (List.concat_map Funcs.statements (Funcs.user_code ())) in
  List.for_all (fun t -> List.exists Option.is_some (members [] t)) [ a; b ]
  && (under [] || List.exists (fun stmt -> under [ stmt ]) (calls ()))

(* WP counts in cells, so to it the end of a member is the start of the next, whatever padding lies between. *)
let may_cross_padding context a b = List.exists (is_moved context) [ a; b ] && are_in_two_members context a b

(* One past an object may be where another starts, and literals may share their storage (C17 6.4.5p7). *)
let has_one_answer context a b =
  let is_no_literal t = match t.term_node with TConst _ -> pfalse | _ -> pvalid (here_label, t) in
  let apart =
    List.map Terms.readable (List.filter (is_moved context) [ a; b ])
    @ if may_share_storage context a b then [ por (is_no_literal a, is_no_literal b) ] else []
  in
  if apart == [] || Terms.is_null a || Terms.is_null b then ptrue
  else if may_cross_padding context a b then pand (pnot (Terms.same_block a b), pands apart)
  else pors [ Terms.same_block a b; Terms.null a; Terms.null b; pands apart ]

let of_terms context stmt (a, b) (shown_a, shown_b) =
  let text = Printf.sprintf "%s == %s does not depend on where objects lie" shown_a shown_b in
  Obligation.make Comparison stmt text (Obligation.unless_trivial Points_to (has_one_answer context a b))

let of_equality context stmt (a, b) = of_terms context stmt (operand a, operand b) (Show.exp a, Show.exp b)

(* The pointers whose equality a postcondition tests, as opposed to stating it. *)
let rec tested ~opened ~is_test p =
  let inside = tested ~opened in
  let in_term t = match t.term_node with TBinOp ((Eq | Ne), a, b) -> Some (a, b) | _ -> None in
  match p.pred_content with
  | Pand (a, b) -> inside ~is_test a @ inside ~is_test b
  | Pimplies (a, b) -> inside ~is_test:true a @ inside ~is_test b
  | Prel ((Req | Rneq), a, b) when is_test && Terms.is_pointer a -> [ (a, b) ]
  | Papp (info, labels, args) when not (List.memq info opened) ->
    Option.fold ~none:[] ~some:(tested ~opened:(info :: opened) ~is_test) (Formula.unfold_predicate info labels args)
  | Piff (a, b) -> inside ~is_test:true a @ inside ~is_test:true b
  | Pnot a | Pat (a, _) -> inside ~is_test a
  | _ ->
    List.filter_map in_term (Walk.terms (Walk.predicate p))
    @ List.concat_map
      (fun t -> match Compat.term_conditional t with Some (test, _, _) -> inside ~is_test:true test | None -> [])
      (Walk.terms (Walk.predicate p))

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
  let contract = Walk.contract callee in
  if Funcs.is_libc callee then []
  else List.filter_map in_predicate (Walk.predicates contract) @ List.filter_map in_term (Walk.terms contract)

let of_call context stmt =
  let is_callers t =
    let is_named t =
      match t.term_node with TLval (TResult _, _) | TLval (TVar { lv_origin = None; _ }, _) -> false | _ -> true
    in
    Terms.is_pointer t && List.for_all is_named (Walk.terms (Walk.term t))
  in
  let of_pair (a, b) =
    let a = Terms.uncast (Footprint.for_call stmt a) and b = Terms.uncast (Footprint.for_call stmt b) in
    of_terms context stmt (a, b) (Show.term a, Show.term b)
  in
  let of_callee callee =
    let pairs =
      List.concat_map
        (fun p -> tested ~opened:[] ~is_test:false p.tp_statement)
        (Funcs.predicates (Compat.written_spec callee))
    in
    match compared_by stmt callee with
    | [] when not (Funcs.is_libc callee) ->
      List.map of_pair (List.filter (fun (a, b) -> is_callers a && is_callers b) pairs)
    | arguments -> List.map (of_equality context stmt) arguments
  in
  List.concat_map of_callee (Calls.targets stmt)

let of_annotations (context : Obligation.context) =
  let kf = context.kf in
  let rec of_claim ?(opened = []) stmt claim =
    let refuse p ~why ~instead =
      let why = Show.predicate p ^ why in
      Some (Obligation.make Comparison stmt (Show.predicate p) (Obligation.refused context stmt ~why ~instead))
    in
    let are_pointers a b = Terms.is_pointer a && Terms.is_pointer b in
    let of_predicate p =
      match p.pred_content with
      (* Padding only widens a gap that WP sees. *)
      | Prel ((Rlt | Rgt), _, _) when List.memq p (Formula.conjuncts claim) -> None
      | (Prel (Rneq, a, b) | Pnot { pred_content = Prel (Req, a, b); _ } | Pseparated [ a; b ])
        when are_pointers a b && may_share_storage context a b ->
        refuse p
          ~why:" may speak of two string literals, which a compiler may put at one address"
          ~instead:"Compare their characters."
      | Prel (_, a, b) when are_pointers a b && may_cross_padding context a b ->
        refuse p
          ~why:" compares a pointer that has moved in one member with another member, and padding may lie between"
          ~instead:"Compare it with the end of its own member."
      | _ -> None
    in
    let in_definition p =
      match p.pred_content with
      | Papp (info, labels, args) when List.exists Terms.is_pointer args && not (List.memq info opened) ->
        Option.fold ~none:[] ~some:(of_claim ~opened:(info :: opened) stmt) (Formula.unfold_predicate info labels args)
      | _ -> []
    in
    let all = Walk.predicates (Walk.predicate claim) in
    List.filter_map of_predicate all @ List.concat_map in_definition all
  in
  let of_annotation (stmt, a) =
    match a.annot_content with AAssert (_, p) | AInvariant (_, _, p) -> of_claim stmt p.tp_statement | _ -> []
  in
  let postconditions = List.concat_map (fun b -> List.map snd b.b_post_cond) (Compat.written_spec kf).spec_behavior in
  let of_postcondition p = of_claim (Kernel_function.find_return kf) p.ip_content.tp_statement in
  let of_site (stmt, callee) =
    let required = if Funcs.is_libc callee then [] else Funcs.preconditions callee in
    List.concat_map (fun p -> of_claim stmt (Footprint.predicate_for_call stmt p)) required
  in
  List.concat_map of_site (Calls.sites kf)
  @ List.concat_map of_annotation (Funcs.code_annotations kf)
  @ List.concat_map of_postcondition postconditions
