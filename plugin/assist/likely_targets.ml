open Cil_types

exception Unknown

let is_function v = match Compat.shape v.vtype with Fun _ -> true | _ -> false

let rec is_constant typ =
  Compat.is_const typ || match Compat.shape typ with Array (cell, _) -> is_constant cell | _ -> false

let is_table v = v.vglob && v.vdefined && is_constant v.vtype

let named_in ~keep kf =
  let variable t =
    match t.term_node with TLval (TVar v, _) | TAddrOf (TVar v, _) | TStartOf (TVar v, _) -> v.lv_origin | _ -> None
  in
  let formulas = List.concat_map keep (Compat.written_spec kf).spec_behavior in
  let own = List.map (fun p -> Walk.predicate p.ip_content.tp_statement) formulas in
  let defined =
    List.map (fun info visitor -> ignore (Cil.visitCilLogicInfo visitor info)) (Uses.of_contract kf).logic
  in
  match
    List.filter
      (fun v -> is_function v || is_table v)
      (List.filter_map variable (Walk.terms (Walk.all (own @ defined))))
  with
  | [] -> raise Unknown
  | found -> found

let of_pointer kf pointer =
  let seen = ref [] in
  let rec of_exp e =
    match e.enode with
    | _ when not (Scalars.holds_pointer (Cil.typeOf e)) -> ()
    | CastE (_, inner) | BinOp (_, inner, _, _) -> of_exp inner
    | Lval (host, _) | AddrOf (host, _) | StartOf (host, _) -> (
        match host with Var v -> of_variable v | Mem p -> of_exp p)
    | _ -> ()
  and of_variable v =
    if not (List.memq v !seen) then (
      seen := v :: !seen;
      if is_table v then Option.iter of_initial (Compat.c_initializer (Uses.initializer_of v))
      else if not (is_function v) then (
        if v.vglob || v.vformal then List.iter of_variable (named_in ~keep:(fun b -> b.b_requires) kf);
        List.iter (of_assignment v) (Funcs.statements kf)))
  and of_initial init =
    let is_followed v = is_function v || is_table v in
    List.iter of_variable
      (List.filter is_followed (Walk.variables (Walk.all (List.map Walk.exp (Walk.initial_values init)))))
  and of_assignment v stmt =
    match stmt.skind with
    | Instr (Set ((Var w, _), e, _)) when w == v -> of_exp e
    | Instr (Local_init (w, AssignInit init, _)) when w == v -> List.iter of_exp (Walk.initial_values init)
    | Instr instr -> (
        match Compat.call_of_instr instr with
        | Some { result = Some (Var w, _); callee = Direct f; _ } when w == v ->
          List.iter of_variable (named_in ~keep:(fun b -> List.map snd b.b_post_cond) (Globals.Functions.get f))
        | Some { result = Some (Var w, _); _ } when w == v -> raise Unknown
        | _ -> ())
    | _ -> ()
  in
  match of_exp pointer with
  | () -> List.rev_map Globals.Functions.get (List.filter is_function !seen)
  | exception Unknown -> []
