open Cil_types

let hide_all_but functions =
  let kept = Kernel_function.Set.of_list functions and file = Ast.get () in
  let is_kept = function
    | GFun (definition, loc) ->
      Place.in_libc loc || Kernel_function.Set.mem (Globals.Functions.get definition.svar) kept
    | _ -> true
  in
  (* This fills the kernel's table of all statements, which the annotations of the hidden functions need. *)
  List.iter
    (fun kf -> ignore (Kernel_function.find_englobing_kf (Kernel_function.find_first_stmt kf)))
    (Basics.take 1 functions);
  file.globals <- List.filter is_kept file.globals

let remove_annotations kf stmt =
  let all = Annotations.fold_code_annot (fun emitter annotation all -> (emitter, annotation) :: all) stmt [] in
  List.iter (fun (emitter, annotation) -> Annotations.remove_code_annot emitter ~kf stmt annotation) all

let remove_all_but functions =
  let all = Funcs.user_code () in
  let pointed_to = List.filter (fun kf -> (Kernel_function.get_vi kf).vaddrof) all in
  let kept = Calls.closure (functions @ pointed_to) in
  let is_kept = Fun.flip Kernel_function.Set.mem (Kernel_function.Set.of_list kept) in
  let others = List.filter (Fun.negate is_kept) all in
  Visible_globals.unlist_all_but kept;
  hide_all_but (List.filter is_kept all);
  List.iter (fun kf -> List.iter (remove_annotations kf) (Funcs.statements kf)) others
