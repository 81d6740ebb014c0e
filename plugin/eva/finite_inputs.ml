open Cil_types

let rec conjuncts ~depth p =
  let opened p =
    match p.pred_content with
    | Papp (info, labels, args) when depth > 0 ->
      Option.fold ~none:[ p ] ~some:(conjuncts ~depth:(depth - 1)) (Formula.unfold_predicate info labels args)
    | _ -> [ p ]
  in
  List.concat_map opened (Formula.conjuncts p)

let always_required kf =
  let of_clause { ip_content = p; _ } = if p.tp_kind = Check then [] else conjuncts ~depth:4 p.tp_statement in
  let of_behavior b = if b.b_assumes = [] then List.concat_map of_clause b.b_requires else [] in
  List.concat_map of_behavior (Compat.written_spec kf).spec_behavior

let is_finite required lval =
  let is_it t =
    match (Formula.bare t).term_node with
    | TLval named -> Logic_utils.is_same_tlval named (Logic_utils.lval_to_term_lval lval)
    | _ -> false
  in
  let is_number t =
    List.for_all (fun part -> match part.term_node with TLval _ -> false | _ -> true) (Walk.terms (Walk.term t))
  in
  let is_stated p =
    match p.pred_content with
    | Papp ({ l_var_info = { lv_name = "\\is_finite"; _ }; _ }, _, [ t ]) -> is_it t
    | _ -> false
  in
  let is_bound ~low ~high p =
    match p.pred_content with
    | Prel ((Rle | Rlt), a, b) | Prel ((Rge | Rgt), b, a) -> low a && high b
    | Prel (Req, a, b) -> (low a && high b) || (low b && high a)
    | _ -> false
  in
  List.exists is_stated required
  || List.exists (is_bound ~low:is_number ~high:is_it) required
     && List.exists (is_bound ~low:is_it ~high:is_number) required

let are_required kf v =
  let required = always_required kf in
  let rec covers lval =
    match Compat.shape (Cil.typeOfLval lval) with
    | Float _ -> is_finite required lval
    | Comp { cfields = Some fields; _ } ->
      List.for_all (fun f -> covers (Cil.addOffsetLval (Field (f, NoOffset)) lval)) fields
    | _ -> not (Scalars.holds_float (Cil.typeOfLval lval))
  in
  (v.vglob && v.vdefined && Compat.is_const v.vtype) || covers (Cil.var v)
