open Cil_types

let rec bare t = match Compat.cast_operand t with Some inner -> bare inner | None -> t

(* The kernel rounds the quotient of a negative number down, and ACSL towards zero. It cuts a _Bool to a byte. *)
let constant t =
  let fold t = try Logic_utils.constFoldTermToInt t with _ -> None in
  let is_misread t =
    match (t.term_node, Compat.cast_operand t) with
    | TBinOp ((Div | Mod), a, _), _ -> Option.map Z.sign (fold a) = Some (-1)
    | _, Some a -> Logic_utils.isLogicType Scalars.is_bool t.term_type && fold a <> fold t
    | _ -> false
  in
  match fold t with Some _ when List.exists is_misread (Walk.terms (Walk.term t)) -> None | value -> value

let rewrite ?label replace p = Cil.visitCilPredicate (Walk.rewriter ?label ~term:replace ()) p

let instantiate info labels args =
  let pairs keys values = if List.length keys = List.length values then List.combine keys values else [] in
  let arguments = pairs (List.map (fun v -> v.lv_id) info.l_profile) args in
  let replace t =
    match t.term_node with
    | TLval (TVar v, offset) -> (
        match (List.assoc_opt v.lv_id arguments, offset) with
        | Some argument, TNoOffset -> Some argument
        | Some argument, _ -> (
            match (bare argument).term_node with
            | TLval lval -> Some { t with term_node = TLval (Logic_const.addTermOffsetLval offset lval) }
            | _ -> None)
        | None, _ -> None)
    | _ -> None
  in
  let label l =
    let matches (formal, _) = Cil_datatype.Logic_label.equal formal l in
    Option.fold ~none:l ~some:snd (List.find_opt matches (pairs info.l_labels labels))
  in
  Walk.rewriter ~label ~term:replace ()

let unfold_predicate info labels args =
  match info.l_body with LBpred body -> Some (Cil.visitCilPredicate (instantiate info labels args) body) | _ -> None

let unfold_term info labels args =
  match info.l_body with LBterm body -> Some (Cil.visitCilTerm (instantiate info labels args) body) | _ -> None

let iter ?predicate ?term p =
  Option.iter (fun note -> List.iter note (Walk.predicates (Walk.predicate p))) predicate;
  Option.iter (fun note -> List.iter note (Walk.terms (Walk.predicate p))) term

let mentions_result p =
  List.exists
    (fun t -> match t.term_node with TLval (TResult _, _) -> true | _ -> false)
    (Walk.terms (Walk.predicate p))

let mentions test p =
  let opened = ref [] in
  let rec within piece = List.exists (fun p -> test p || unfolded p) (Walk.predicates piece)
  and unfolded p =
    match p.pred_content with
    | Papp (info, _, _) when not (List.memq info !opened) ->
      opened := info :: !opened;
      within (Walk.definitions [ info ])
    | _ -> false
  in
  within (Walk.predicate p)

let rec unfolded ?(opened = []) ?(is_stated = true) whole =
  let rec stated p =
    match p.pred_content with
    | Pand (a, b) -> stated a @ stated b
    | Pimplies (_, a) | Pforall (_, a) | Pat (a, _) -> stated a
    | _ -> [ p ]
  in
  let stated = if is_stated then stated whole else [] in
  let expand p =
    match (p.pred_content, List.memq p stated) with
    | Papp (({ l_body = LBpred _; _ } as info), labels, args), is_stated when not (List.memq info opened) ->
      unfolded ~opened:(info :: opened) ~is_stated (Option.get (unfold_predicate info labels args))
    | _, is_stated -> [ (p, is_stated) ]
  in
  List.concat_map expand (Walk.predicates (Walk.predicate whole))

let unfolded p = unfolded p
let rec conjuncts p = match p.pred_content with Pand (a, b) -> conjuncts a @ conjuncts b | _ -> [ p ]
