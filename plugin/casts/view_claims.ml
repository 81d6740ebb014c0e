open Cil_types

let is_about_blocks p =
  let in_term t =
    match (t.term_node, Compat.cast_operand t) with
    | (Tblock_length _ | Toffset _ | Tbase_addr _), _ -> true
    | _, Some inner -> Pointer_terms.is_pointer inner && not (Pointer_terms.is_pointer t)
    | _ -> false
  in
  match p.pred_content with
  | Pvalid _ | Pvalid_read _ | Pobject_pointer _ | Pfreeable _ | Pallocable _ | Pfresh _ | Pdangling _ -> true
  | _ -> List.exists in_term (Walk.terms (Walk.predicate p))

(* What is valid in the copy is valid in the object, and nothing else carries over. *)
let rec carries_over ~holders ~is_writable ?(opened = []) ~is_claimed p =
  let inner ?(opened = opened) = carries_over ~holders ~is_writable ~opened in
  match p.pred_content with
  | _ when not (List.exists (fun v -> List.memq v holders) (Walk.logic_variables (Walk.predicate p))) -> true
  | Pand (a, b) | Por (a, b) -> inner ~is_claimed a && inner ~is_claimed b
  | Pimplies (a, b) -> inner ~is_claimed:false a && inner ~is_claimed b
  | Pat (a, _) -> inner ~is_claimed a
  | (Pforall (bound, a) | Pexists (bound, a))
    when not (List.exists (fun v -> Pointer_terms.is_pointer (Logic_const.tvar v)) bound) ->
    inner ~is_claimed a
  | Pvalid_read _ -> is_claimed
  | Pvalid _ -> is_claimed && is_writable
  | Papp (({ l_body = LBpred _; _ } as info), labels, args) when not (List.memq info opened) ->
    Option.fold ~none:false ~some:(inner ~opened:(info :: opened) ~is_claimed)
      (Formula.unfold_predicate info labels args)
  | _ -> not (Formula.mentions is_about_blocks p)

let ignore_block ~holders ~is_view ~is_writable stmt =
  let of_annotation a =
    match a.annot_content with
    | AAssert (_, p) | AInvariant (_, _, p) -> carries_over ~holders ~is_writable ~is_claimed:true p.tp_statement
    | _ -> true
  in
  let of_callee callee =
    let lent = List.filter (fun (_, e) -> is_view e) (Calls.arguments callee (Calls.args stmt)) in
    let holds is_claimed p =
      carries_over ~holders:(List.map fst lent) ~is_writable ~is_claimed p.ip_content.tp_statement
    in
    let of_behavior b =
      List.for_all (holds false) b.b_assumes && List.for_all (holds true) (b.b_requires @ List.map snd b.b_post_cond)
    in
    Funcs.is_libc callee || List.for_all of_behavior (Compat.written_spec callee).spec_behavior
  in
  List.for_all of_annotation (Annotations.code_annot stmt) && List.for_all of_callee (Calls.targets stmt)

let ignore_states kf held =
  let is_held = function StmtLabel stmt -> List.memq !stmt held | _ -> false
  and speaks_of_exit b = List.exists (fun (kind, _) -> kind = Exits) b.b_post_cond in
  not
    (List.exists is_held (Walk.labels (Walk.all (List.map Walk.annotations (Funcs.statements kf))))
     || (List.exists speaks_of_exit (Compat.written_spec kf).spec_behavior && List.exists Effects.may_exit held))
