open Cil_types

let rec bare t = match Compat.cast_operand t with Some inner -> bare inner | None -> t
let constant t = try Logic_utils.constFoldTermToInt t with _ -> None

let rewriter ~label replace =
  object
    inherit Cil.nopCilVisitor
    method! vterm t = match replace t with Some other -> Cil.ChangeTo other | None -> Cil.DoChildren
    method! vlogic_label l = Cil.ChangeTo (label l)
  end

(* An in-place visit would change the [\let] definitions that both copies share. *)
let copy_lets =
  object
    inherit Cil.nopCilVisitor
    method! vlogic_info_decl info = Cil.ChangeDoChildrenPost ({ info with l_body = info.l_body }, Fun.id)
  end

let rewrite ?(label = Fun.id) replace p = Cil.visitCilPredicate (rewriter ~label replace) (Cil.visitCilPredicate copy_lets p)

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
  rewriter ~label replace

let unfold_predicate info labels args =
  match info.l_body with
  | LBpred body -> Some (Cil.visitCilPredicate (instantiate info labels args) (Cil.visitCilPredicate copy_lets body))
  | _ -> None

let unfold_term info labels args =
  match info.l_body with
  | LBterm body -> Some (Cil.visitCilTerm (instantiate info labels args) (Cil.visitCilTerm copy_lets body))
  | _ -> None

let iter ?(predicate = ignore) ?(term = ignore) p =
  let visitor =
    object
      inherit Cil.nopCilVisitor
      method! vpredicate p = predicate p; Cil.DoChildren
      method! vterm t = term t; Cil.DoChildren
    end
  in
  ignore (Cil.visitCilPredicate visitor p)

let mentions_result p =
  let found = ref false in
  iter p ~term:(fun t -> match t.term_node with TLval (TResult _, _) -> found := true | _ -> ());
  !found

let rec conjuncts p = match p.pred_content with Pand (a, b) -> conjuncts a @ conjuncts b | _ -> [ p ]
