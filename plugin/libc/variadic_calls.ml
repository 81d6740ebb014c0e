open Cil_types

type call = location * string * exp list

let calls = ref []
let take () = Fun.protect ~finally:(fun () -> calls := []) (fun () -> !calls)

let () =
  let of_stmt stmt =
    match Calls.of_stmt stmt with
    | Some { callee = Direct f; args; _ } when not f.vdefined ->
      let _, _, is_variadic, _ = Cil.splitFunctionTypeVI f in
      if is_variadic then Some (Stmts.loc stmt, f.vname, args) else None
    | _ -> None
  in
  let of_global = function
    | GFun ({ sbody; _ }, _) -> List.filter_map of_stmt (Walk.statements (Walk.all (List.map Walk.stmt sbody.bstmts)))
    | _ -> []
  in
  let category = File.register_code_transformation_category in
  File.add_code_transformation_before_cleanup ~before:[ category "variadic" ] (category "ast-utils-formats")
  @@ fun file -> calls := List.concat_map of_global file.globals
