open Cil_types

type t = { kf : kernel_function; writes : Effects.region list Lazy.t }

let written kf stmt =
  (Effects.of_call (Within kf) stmt).writes
  @ List.concat_map (fun (lval, _) -> Effects.of_lval (Within kf) kf lval) (Calls.stores stmt)

let of_function kf = { kf; writes = lazy (List.concat_map (written kf) (Funcs.statements kf)) }

let is_among kf writes t = Effects.any_meet (Effects.of_term (Within kf) kf t) writes

let address lval = Walk.terms (Walk.term (Logic_const.term (TAddrOf lval) Linteger))

let is_moved_by kf stmt lval =
  let is_read t =
    match t.term_node with TLval (TVar { lv_origin = None; _ }, _) -> false | TLval _ -> true | _ -> false
  in
  List.exists (is_among kf (written kf stmt)) (List.filter is_read (address lval))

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
    | TLval _ -> not (is_among kf (Lazy.force writes) t)
    | _ -> true
  in
  List.for_all is_unchanged (address lval)
