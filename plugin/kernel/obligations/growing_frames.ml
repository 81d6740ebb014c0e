open Cil_types

let is_integer t = match t.term_type with Linteger -> true | _ -> false

(* A C variable, or its value as an integer. *)
let variable t =
  match (if is_integer t then Option.value (Compat.cast_operand t) ~default:t else t).term_node with
  | TLval (TVar ({ lv_origin = Some origin; _ } as v), TNoOffset) -> (
      match Compat.shape origin.vtype with Int _ | Enum _ -> Some v | _ -> None)
  | _ -> None

(* Each [low <= high] among the invariants. *)
let orderings stmt =
  let ordering p =
    match p.pred_content with
    | Prel ((Rle | Rlt), a, b) | Prel ((Rge | Rgt), b, a) ->
      if List.for_all (fun t -> is_integer t || Option.is_some (variable t)) [ a; b ] then Some (a, b) else None
    | _ -> None
  in
  let conjuncts annotation =
    match annotation.annot_content with
    | AInvariant ([], true, { tp_kind = Assert; tp_statement }) -> Formula.conjuncts tp_statement
    | _ -> []
  in
  List.filter_map ordering (List.concat_map conjuncts (Annotations.code_annot stmt))

let clamped stmt froms =
  let assigned = List.filter_map (fun (t, _) -> variable t.it_content) froms and orderings = orderings stmt in
  let is_stable t =
    List.for_all (fun part -> Option.fold ~none:true ~some:(fun v -> not (List.memq v assigned)) (variable part))
      (Walk.terms (Walk.term t))
  in
  let is v t = Option.fold ~none:false ~some:(( == ) v) (variable t) in
  let narrow v value (low, high) =
    if is v low && is_stable high then Acsl_parse.of_integers "\\min(x, y)" [ value; high ]
    else if is v high && is_stable low then Acsl_parse.of_integers "\\max(x, y)" [ value; low ]
    else value
  in
  let in_end t =
    match (t.term_node, variable t) with
    | Tat _, _ -> Some t
    | _, Some v when List.memq v assigned -> Some (List.fold_left (narrow v) t orderings)
    | _ -> None
  in
  let term t =
    match t.term_node with
    | Trange _ -> Some (Cil.visitCilTerm (Walk.rewriter ~term:in_end ()) t)
    | Tat _ -> Some t
    | _ -> None
  in
  let clamp ((location, sources) as from) =
    let it_content = Cil.visitCilTerm (Walk.rewriter ~term ()) location.it_content in
    if Cil_datatype.Term.equal it_content location.it_content then from else ({ location with it_content }, sources)
  in
  List.map clamp froms

let clamp kf =
  let restate stmt annotation =
    match annotation.annot_content with
    | AAssigns ([], Writes froms) ->
      let narrowed = clamped stmt froms in
      if not (List.for_all2 ( == ) narrowed froms) then
        Restatement.annotation kf stmt annotation (AAssigns ([], Writes narrowed))
    | _ -> ()
  in
  if Funcs.has_assigns kf then
    List.iter (fun stmt -> List.iter (restate stmt) (Annotations.code_annot stmt)) (Stmts.loops kf)
