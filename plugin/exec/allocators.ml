open Cil_types

let may_hold_pointer typ = match Compat.shape typ with Int _ | Enum _ | Float _ | Void -> false | _ -> true
let harmless = [ "__FC_assert"; "__fc_vla_alloc"; "__fc_vla_free"; "Frama_C_make_unknown"; "Frama_C_nondet_ptr" ]

(* One that is not known can hand a block over only through a pointer. *)
let may_allocate kf =
  match (Funcs.is_libc kf, Libc_run.name kf) with
  | true, name when List.mem name harmless -> false
  | true, name when Libc_table.has name -> Libc_table.find kf = Some Allocator || name = "strdup"
  | _ ->
    List.exists may_hold_pointer
      (Kernel_function.get_return_type kf :: List.map (fun v -> v.vtype) (Kernel_function.get_formals kf))

let are_named () =
  let initial _ info all =
    match Exec_compat.initialiser info with
    | Some (Values init) -> List.map Walk.exp (Walk.initial_values init) @ all
    | _ -> all
  in
  let code = Walk.all (Globals.Vars.fold initial (List.map Walk.body (Funcs.user_code ()))) in
  let taken =
    List.map Globals.Functions.get (List.filter (fun v -> Object_type.is_function v.vtype) (Walk.variables code))
  in
  let called = List.concat_map Calls.callees (Funcs.user_code ()) in
  List.exists
    (fun kf -> (not (Funcs.is_user_code kf)) && may_allocate kf)
    (Basics.unique_by Kernel_function.get_id (called @ taken))
