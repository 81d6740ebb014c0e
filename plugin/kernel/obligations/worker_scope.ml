open Cil_types
module Variables = Cil_datatype.Varinfo.Set

let most_distant_bytes = 512

(* WP puts each cell of a constant into each goal. The texts and numbers behind a table of pointers can be thousands. *)
let distant_data functions used =
  let named = lazy (Variables.of_list (Uses.named_by functions).variables) in
  let is_data v =
    match Compat.shape v.vtype with
    | Array (_, Some _) -> not (Scalars.holds_pointer v.vtype || Variables.mem v (Lazy.force named))
    | _ -> false
  in
  let data = Variables.filter is_data used in
  let bytes = Variables.fold (fun v sum -> sum + Option.value (Layout.size v.vtype) ~default:0) data 0 in
  if bytes > most_distant_bytes then data else Variables.empty

let only_variables_of functions work =
  let used = Variables.of_list (Uses.of_functions functions).variables and file = Ast.get () in
  let seen = Variables.diff used (distant_data functions used) in
  let is_kept = function GVar (v, _, _) | GVarDecl (v, _) -> Variables.mem v seen | _ -> true in
  let all = file.globals in
  file.globals <- List.filter is_kept all;
  Fun.protect ~finally:(fun () -> file.globals <- all) work

let unlist_all_but functions =
  let kept = Kernel_function.Set.of_list (Calls.closure functions) in
  let unlist kf = if not (Kernel_function.Set.mem kf kept) then Globals.Functions.remove (Kernel_function.get_vi kf) in
  List.iter unlist (Funcs.user_code ())
