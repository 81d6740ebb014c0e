open Cil_types

let only_variables_of functions work =
  let used = Cil_datatype.Varinfo.Set.of_list (Uses.of_functions functions).variables and file = Ast.get () in
  let is_kept = function
    | GVar (v, _, _) | GVarDecl (v, _) -> Cil_datatype.Varinfo.Set.mem v used
    | _ -> true
  in
  let all = file.globals in
  file.globals <- List.filter is_kept all;
  Fun.protect ~finally:(fun () -> file.globals <- all) work
