open Cil_types

let follows_links ~is_recursive kf =
  let is_link field =
    match Option.map Compat.shape (Layout.target field.ftype) with Some (Comp comp) ->
      comp.ckey = field.fcomp.ckey | _ -> false
  in
  let repeats stmt = is_recursive || Kernel_function.stmt_in_loop kf stmt in
  let follows stmt = List.exists is_link (Walk.fields (Walk.own stmt)) && repeats stmt in
  List.exists follows (Funcs.statements kf) && List.length (Uses.of_function_alone kf).logic = 0
