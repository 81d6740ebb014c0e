open Cil_types

type t = { kf : kernel_function; writes : Effects.region list Lazy.t }

let of_function kf =
  let of_stmt stmt =
    (Effects.of_call (Within kf) stmt).writes
    @ List.concat_map (fun (lval, _) -> Effects.of_lval (Within kf) kf lval) (Calls.stores stmt)
  in
  { kf; writes = lazy (List.concat_map of_stmt (Funcs.statements kf)) }

let may_repeat stmt = List.memq stmt (Stmts.reachable stmt.succs)

let is_set_once kf v =
  let sets stmt = List.exists (function (Var w, _), _ -> w == v | _ -> false) (Calls.stores stmt) in
  match List.filter sets (Funcs.statements kf) with
  | [] -> true
  | [ stmt ] -> not (v.vformal || may_repeat stmt)
  | _ -> false

let has_address { kf; writes } lval =
  let is_unchanged t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) when Layout.is_register v -> is_set_once kf v
    | TLval (TVar { lv_origin = None; _ }, _) -> true
    | TLval _ ->
      let is_written read = List.exists (Effects.may_overlap read) (Lazy.force writes) in
      not (List.exists is_written (Effects.of_term (Within kf) kf t))
    | _ -> true
  in
  List.for_all is_unchanged (Walk.terms (Walk.term (Logic_const.term (TAddrOf lval) Linteger)))
