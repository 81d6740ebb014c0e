open Cil_types

(* The library's copies and allocators move pointers only as bytes. *)
let stores_pointer kf =
  let in_stmt stmt =
    match (Init_flow.target stmt, Calls.of_stmt stmt) with
    | _, Some { callee = Indirect _; _ } -> true
    | Some (Var v, NoOffset), _ when Layout.is_register v -> false
    | Some lval, _ -> Scalars.holds_pointer (Cil.typeOfLval lval)
    | None, _ -> false
  in
  let leads_to_pointer v = Option.fold ~none:false ~some:Scalars.holds_pointer (Layout.target v.vtype) in
  let is_in_memory v = v.vaddrof && Scalars.holds_pointer v.vtype in
  if Funcs.is_user_code kf then
    List.exists is_in_memory (Kernel_function.get_formals kf) || List.exists in_stmt (Funcs.statements kf)
  else
    List.exists leads_to_pointer (Kernel_function.get_formals kf)
    || List.exists (fun v -> Scalars.holds_pointer v.vtype) (Uses.of_contract kf).variables

let keeps kf = List.exists stores_pointer (Calls.closure [ kf ])
let may_let_out kf = Scalars.holds_pointer (Kernel_function.get_return_type kf) || keeps kf

let may_outlast stmt =
  match (Calls.of_stmt stmt, Calls.targets stmt) with
  | Some { result; _ }, [ callee ] ->
    keeps callee || Option.fold ~none:false ~some:(fun lval -> Scalars.holds_pointer (Cil.typeOfLval lval)) result
  | _ -> true

let may_write stmt argument =
  match (Calls.of_stmt stmt, Calls.targets stmt) with
  | Some { args; _ }, [ callee ] -> (
      let names formal piece =
        let is_it t = match t.term_node with TLval (TVar { lv_origin = Some v; _ }, _) -> v == formal | _ -> false in
        List.exists is_it (Walk.terms piece)
      and grants p = match p.pred_content with Pvalid _ -> true | _ -> false in
      match List.find_opt (fun (_, e) -> e == argument) (Calls.arguments callee args) with
      | Some (formal, _) when Funcs.has_assigns callee ->
        names formal
          (Walk.all (List.map (fun (entry : Frame.entry) -> Walk.term entry.location) (Frame.entries callee)))
      | Some _ when Funcs.is_user_code callee -> List.exists grants (Walk.predicates (Uses.with_logic callee))
      | _ -> true)
  | _ -> true
