open Cil_types
open Logic_const
module Terms = Pointer_terms

let targets (context : Obligation.context) = Points_to.of_term (Obligation.own context) context.kf
let is_moved context t = List.exists (fun (target : Points_to.target) -> target.is_moved) (targets context t)
let may_be_outside = List.exists (fun (it : Points_to.target) -> it.is_moved || it.is_in_moved)
let operand e = Terms.uncast (Terms.of_exp e)

(* An empty range may be anywhere, so two equal pointers need no object. *)
let stay_inside context a b =
  let is_in t = por (Terms.readable t, Terms.readable (Terms.shift t Z.minus_one)) in
  let moved = List.filter (fun t -> may_be_outside (targets context t)) [ a; b ] in
  if moved == [] then ptrue else por (Terms.equal a b, pands (List.map is_in moved))

let in_one_object context a b = pand (Terms.same_block a b, stay_inside context a b)

let of_related context stmt kind a b =
  let text = Printf.sprintf "%s and %s are in one object, or just past it" (Show.exp a) (Show.exp b) in
  let why = "only pointers to objects can be ordered or subtracted" and instead = "Compare them with == or !=." in
  Obligation.make ~subject:(Pointers (a, b)) kind stmt text
    (if Calls.is_function_pointer a then Obligation.refused context stmt ~why ~instead
     else Formula (in_one_object context (operand a) (operand b)))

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

(* Eva sees what the callers pass. WP does not, so one that they may have moved or freed must be shown readable. *)
let may_stray (context : Obligation.context) a b =
  let given t =
    let of_target (it : Points_to.target) =
      match it.root with Outside (Some holder) -> Points_to.of_holder Loaded holder | _ -> []
    in
    if context.is_bytewise then [] else List.concat_map of_target (targets context t)
  and is_block (it : Points_to.target) = match it.root with Allocated _ -> true | _ -> false in
  let frees () = List.exists (fun kf -> (Heap_effects.of_function kf).frees) (Funcs.user_code ()) in
  let strays (t, other) =
    may_be_outside (targets context t @ given t)
    || (List.exists is_block (given t) && List.exists is_block (given other @ targets context other) && frees ())
  in
  List.map fst (List.filter strays [ (a, b); (b, a) ])

(* One past an object may be where another starts, and literals may share their storage (C17 6.4.5p7). *)
let has_one_answer context a b =
  let is_no_literal t =
    let is_compound (it : Points_to.target) =
      match it.root with Variable v -> (not v.vglob) && Points_to.is_literal it.root | _ -> false
    in
    match t.term_node with
    | TConst _ -> pfalse
    | _ -> if List.exists is_compound (targets context t) then pfalse else pvalid (here_label, t)
  in
  let apart =
    List.map Terms.readable (may_stray context a b)
    @ if may_share_storage context a b then [ por (is_no_literal a, is_no_literal b) ] else []
  in
  if apart == [] || Terms.is_null a || Terms.is_null b then ptrue
  else if may_cross_padding context a b then pand (pnot (Terms.same_block a b), pands apart)
  else pors [ Terms.same_block a b; Terms.null a; Terms.null b; pands apart ]

let of_terms context stmt ?(inside = ptrue) (a, b) (shown_a, shown_b) =
  let text = Printf.sprintf "%s == %s does not depend on where objects lie" shown_a shown_b in
  let claim = pand (has_one_answer context a b, inside) in
  Obligation.make Comparison stmt text (Obligation.unless_trivial Points_to claim)

(* Frama-C gives an alias, and each unit's inline definition, an address of its own. *)
let of_equality context stmt (a, b) =
  let is_second_name (it : Points_to.target) =
    match it.root with Variable v -> Linkage.is_second_name v | _ -> false
  and why = "this may compare the address of an alias or of an inline definition" in
  let x = operand a and y = operand b in
  (* WP's addresses never wrap, and Eva has an alarm of its own. *)
  let inside =
    if context.Obligation.is_bytewise then ptrue
    else if not (Terms.is_null x || Terms.is_null y) then pimplies (Terms.same_block x y, stay_inside context x y)
    else if List.exists (fun t -> Part_bounds.unmoved t != t) [ x; y ] then stay_inside context x y
    else ptrue
  in
  if not (Calls.is_function_pointer a) then [ of_terms context stmt ~inside (x, y) (Show.exp a, Show.exp b) ]
  else if Layout.is_null a || Layout.is_null b then []
  else if List.exists is_second_name (List.concat_map (Points_to.of_exp Bytewise context.kf) [ a; b ]) then
    [ Obligation.make Comparison stmt why (Obligation.refused context stmt ~why ~instead:"Name the function itself.") ]
  else []

(* The callee's contract may test an equality of pointers, or state one of its parameters. *)
let of_call context stmt =
  let is_named t =
    match t.term_node with TLval (TResult _, _) | TLval (TVar { lv_origin = None; _ }, _) -> false | _ -> true
  and is_formal t =
    match (Terms.uncast t).term_node with
    | TLval (TVar v, TNoOffset) | Tat ({ term_node = TLval (TVar v, TNoOffset); _ }, _) -> v.lv_kind = LVC
    | _ -> false
  in
  let of_relation (relation, is_stated, a, b) =
    let is_callers = List.for_all is_named (Walk.terms (Walk.all [ Walk.term a; Walk.term b ])) in
    if relation = Terms.Other || (not is_callers) || (is_stated && not (is_formal a && is_formal b)) then None
    else
      let a = Terms.uncast (Footprint.for_call stmt a) and b = Terms.uncast (Footprint.for_call stmt b) in
      Some (of_terms context stmt (a, b) (Show.term a, Show.term b))
  in
  let clauses callee = if Funcs.is_libc callee then [] else Funcs.predicates (Compat.written_spec callee) in
  let relations = List.concat_map (fun p -> Terms.relations p.tp_statement) in
  List.filter_map of_relation (relations (List.concat_map clauses (Calls.targets stmt)))

let of_annotations (context : Obligation.context) =
  let kf = context.kf in
  let of_claim stmt claim =
    let refuse p ~why ~instead =
      let why = Show.predicate p ^ why in
      Some (Obligation.make Comparison stmt (Show.predicate p) (Obligation.refused context stmt ~why ~instead))
    in
    let are_pointers a b = Terms.is_pointer a && Terms.is_pointer b in
    let of_predicate (p, is_stated) =
      match p.pred_content with
      (* Padding only widens a gap that WP sees. *)
      | Prel ((Rlt | Rgt), _, _) when is_stated -> None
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
    let of_term (p, _) t =
      match t.term_node with
      | TBinOp (MinusPP, a, b) when are_in_two_members context a b ->
        refuse p ~why:" subtracts pointers into two members" ~instead:"Use offsetof."
      | _ -> None
    in
    let of_terms it = List.filter_map (of_term it) (Walk.terms (Walk.predicate (fst it))) in
    List.concat_map (fun it -> Option.to_list (of_predicate it) @ of_terms it) (Formula.unfolded claim)
  in
  let of_annotation (stmt, a) =
    match a.annot_content with AAssert (_, p) | AInvariant (_, _, p) -> of_claim stmt p.tp_statement | _ -> []
  in
  let of_site (stmt, callee) =
    let required = if Funcs.is_libc callee then [] else Funcs.preconditions callee in
    List.concat_map (fun p -> of_claim stmt (Footprint.predicate_for_call stmt p)) required
  in
  List.concat_map of_site (Calls.sites kf)
  @ List.concat_map of_annotation (Funcs.code_annotations kf)
  @ List.concat_map (of_claim (Kernel_function.find_return kf)) (Funcs.postconditions kf)
