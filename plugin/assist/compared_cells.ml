open Cil_types

let rec in_term opened t =
  match (t.term_node, Compat.cast_operand t) with
  | _, Some inner | Tat (inner, _), _ -> in_term opened inner
  | TBinOp (_, a, b), _ -> in_term opened a @ in_term opened b
  | Tapp (info, labels, args), _ when not (List.memq info opened) ->
    Option.fold ~none:[] ~some:(in_term (info :: opened)) (Formula.unfold_term info labels args)
  | TLval (TMem _, _), _ when opened != [] -> [ t ]
  | _ -> []

let rec in_predicate opened p =
  match p.pred_content with
  | Pand (a, b) -> in_predicate opened a @ in_predicate opened b
  | Pat (a, _) -> in_predicate opened a
  | Prel (_, a, b) -> in_term opened a @ in_term opened b
  | Papp (info, labels, args) when not (List.memq info opened) ->
    Option.fold ~none:[] ~some:(in_predicate (info :: opened)) (Formula.unfold_predicate info labels args)
  | _ -> []

let of_precondition kf = Basics.unique_by Show.term (List.concat_map (in_predicate []) (Funcs.preconditions kf))
