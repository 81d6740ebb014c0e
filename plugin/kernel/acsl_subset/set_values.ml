open Cil_types

let is_set t = Logic_const.is_set_type t.term_type

let is_coercion t = is_set t && Option.is_some (Compat.cast_operand t)

(* WP follows a coercion that stands alone. *)
let is_concerned t =
  match (t.term_node, Compat.cast_operand t) with
  | Tinter _, _ -> true
  | Tunion parts, _ -> List.exists is_coercion parts
  | _, operand -> Option.fold ~none:false ~some:is_coercion operand

let term t =
  match Compat.cast_operand t with
  | Some inner when is_set t && is_set inner ->
    if Logic_utils.is_same_type t.term_type inner.term_type then inner else t
  | Some element when is_set t ->
    let typ = Logic_const.type_of_element t.term_type in
    let is_widened = Logic_utils.is_same_type typ Linteger || Logic_utils.is_same_type typ Lreal in
    { t with term_node = Tunion [ (if is_widened then Logic_utils.numeric_coerce typ element else element) ] }
  | _ -> t

let rec predicate p =
  match p.pred_content with
  | Papp (subset, labels, [ a; { term_node = Tinter (_ :: _ as parts); _ } ])
    when subset.l_var_info.lv_name = "\\subset" ->
    let within part = predicate { p with pred_name = []; pred_content = Papp (subset, labels, [ a; part ]) } in
    { p with pred_content = (Logic_const.pands (List.map within parts)).pred_content }
  | _ -> p

let rewriter () = Walk.bottom_up ~term ~predicate ()
