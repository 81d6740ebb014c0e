open Cil_types

let must_return () =
  let ghost_code kf = List.filter (fun stmt -> stmt.ghost) (Funcs.statements kf) in
  let may_stay stmt =
    match (stmt.skind, Calls.targets stmt) with
    | (Loop _ | Goto _), _ -> true
    | _, [] -> Option.is_some (Calls.of_stmt stmt)
    | _, callees -> List.exists (fun kf -> Funcs.never_returns kf || not (Funcs.is_user_code kf)) callees
  in
  let all = Funcs.user_code () in
  let droppable = List.filter (fun kf -> (Kernel_function.get_vi kf).vghost || Promises.is_declared_pure kf) all in
  let called = List.concat_map Calls.targets (List.concat_map ghost_code all) in
  Kernel_function.Set.of_list
    (Calls.closure (droppable @ called) @ List.filter (fun kf -> List.exists may_stay (ghost_code kf)) all)
