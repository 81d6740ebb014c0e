open Cil_types

(* Whether our contract fitted, for each function that was tried. *)
let fitted = Kernel_function.Hashtbl.create 64
let errno_is_tracked = ref false
let tracks_errno () = !errno_is_tracked

let mentions_errno () =
  match Libc_text.global "__fc_errno" with
  | None -> false
  | Some errno ->
    let in_uses (uses : Uses.t) = List.memq errno uses.variables in
    let in_function kf =
      in_uses (Uses.of_function_alone kf)
      || List.exists (fun f -> (not (Funcs.is_libc f)) && in_uses (Uses.of_contract f)) (Calls.callees kf)
    in
    errno.vaddrof
    || in_uses (Uses.of_annotations (Funcs.user_annotations ()))
    || List.exists in_function (Funcs.user_code ())

let place kf =
  let places = Funcs.loc kf :: Funcs.clause_locs (Compat.written_spec kf) in
  Option.value (List.find_opt Place.in_libc places) ~default:Compat.unknown_loc

let sets_locale () =
  let is_used kf =
    (Kernel_function.get_vi kf).vaddrof || List.exists (fun f -> List.memq kf (Calls.callees f)) (Funcs.user_code ())
  in
  List.exists is_used (List.filter_map Funcs.find_opt [ "setlocale"; "uselocale" ])

let assumes_c_locale kf = Libc_table.says Libc_table.needs_c_locale kf && not (sets_locale ())

let fit kf args =
  let f = Kernel_function.get_vi kf in
  let contract =
    match Libc_table.named f.vorig_name with
    | Some (Formatted, _) -> if f.vname = f.vorig_name then None else Formats.contract ~name:f.vorig_name args
    | Some ((Fixed | Allocator), described) ->
      let holds clause = (not (Libc_table.needs_c_locale clause)) || assumes_c_locale kf in
      Some { described with clauses = List.filter holds described.clauses }
    | None -> None
  in
  let typed = Libc_text.typed ~loc:(place kf) ~errno:!errno_is_tracked f (Kernel_function.get_formals kf) in
  let spec = Option.bind contract typed in
  Option.iter (Libc_text.replace kf) spec;
  Kernel_function.Hashtbl.replace fitted kf (Option.is_some spec)

let is_declared_by_libc kf = Funcs.is_libc kf && not (Kernel_function.is_definition kf)

let refresh () =
  if (not !errno_is_tracked) && mentions_errno () then (
    errno_is_tracked := true;
    Kernel_function.Hashtbl.reset fitted);
  let try_once kf args =
    if (not (Kernel_function.Hashtbl.mem fitted kf)) && is_declared_by_libc kf then fit kf args
  in
  let of_site (stmt, callee) = try_once callee (Calls.args stmt) in
  List.iter (fun kf -> List.iter of_site (Calls.sites kf)) (Funcs.user_code ());
  Globals.Functions.iter (fun kf -> if (Kernel_function.get_vi kf).vaddrof then try_once kf [])

let forget () =
  errno_is_tracked := false;
  Kernel_function.Hashtbl.reset fitted

(* Eva prints the arguments of the first two. The others are Frama-C's form of an array of variable length. *)
let is_notation kf =
  List.exists
    (fun prefix -> Basics.starts_with ~prefix (Funcs.name kf))
    [ "Frama_C_show_each"; "Frama_C_dump_each"; "__fc_vla_alloc"; "__fc_vla_free" ]

let is_trusted kf = is_declared_by_libc kf && (Kernel_function.Hashtbl.find_opt fitted kf = Some true || is_notation kf)
