(* Eva needs its built-ins for the allocators, so a call that assigns errno follows each of their calls. *)
let let_allocators_set_errno () =
  let clauses = [ {|assigns errno \from \nothing|} ] in
  let setter = Libc_text.declare ~loc:Compat.unknown_loc ~errno:true "__may_set_errno" Compat.void_type [] clauses in
  let allocates stmt = List.exists Allocator.is_one (Calls.targets stmt) in
  let call stmt = Compat.make_call ~loc:(Stmts.loc stmt) None (Kernel_function.get_vi (Option.get setter)) [] in
  let added stmt = if allocates stmt then [ Cil.mkStmtOneInstr ~valid_sid:true (call stmt) ] else [] in
  let instrument kf = if List.exists allocates (Funcs.statements kf) then Stmts.insert_after kf added in
  List.iter instrument (Funcs.user_code ())

let restrict ~errno_matters =
  if errno_matters then let_allocators_set_errno ();
  let stock kf = "Frama_C_" ^ Str.replace_first (Str.regexp "^__fc_") "" (Funcs.name kf) in
  let replaced =
    Globals.Functions.fold (fun kf all -> if Eva.Builtins.is_builtin (stock kf) then kf :: all else all) []
  in
  (* No built-in sets errno. *)
  let hides_errno kf = errno_matters && Libc_table.says Libc_table.sets_errno kf && not (Allocator.is_one kf) in
  let is_faithful kf = Funcs.is_libc kf && not (hides_errno kf) in
  let kept, dropped = List.partition is_faithful replaced in
  if dropped <> [] then Dynamic.Parameter.Bool.off "-eva-builtins-auto" ();
  let choose kf =
    match Math_builtins.replacement kf with
    | Some ours -> Eva.Parameters.use_builtin kf ours
    | None -> if dropped <> [] then Eva.Parameters.use_builtin kf (stock kf)
  in
  List.iter choose kept
