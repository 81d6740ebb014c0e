open Cil_types

(* They conclude from [strlen(s) < n], which also holds of an array with no terminator, whose [strlen] is negative. With
   [n = 0] they contradict the other axioms. *)
let false_axioms =
  [ "memcmp_strlen_left"; "memcmp_strlen_right"; "memcmp_strlen_shift_left"; "memcmp_strlen_shift_right" ]

let drop_false_axioms () =
  let holds = function Dlemma (name, _, _, _, _, _) -> not (List.mem name false_axioms) | _ -> true in
  let repaired = function
    | GAnnot (Daxiomatic (name, inner, attributes, place), loc)
      when Place.in_libc loc && not (List.for_all holds inner) ->
      GAnnot (Daxiomatic (name, List.filter holds inner, attributes, place), loc)
    | global -> global
  in
  let file = Ast.get () in
  file.globals <- List.rev (List.rev_map repaired file.globals)

(* Eva needs its built-ins for the allocators, so a call that assigns errno follows each of their calls. *)
let let_allocators_set_errno () =
  let clauses = [ {|assigns errno \from \nothing|} ] in
  let setter = Libc_text.declare ~loc:Compat.unknown_loc ~errno:true "__may_set_errno" Compat.void_type [] clauses in
  let allocates stmt = List.exists Allocator.is_one (Calls.targets stmt) in
  let call stmt = Compat.make_call ~loc:(Stmts.loc stmt) None (Kernel_function.get_vi (Option.get setter)) [] in
  let added stmt = if allocates stmt then [ Cil.mkStmtOneInstr ~valid_sid:true (call stmt) ] else [] in
  let instrument kf = if List.exists allocates (Funcs.statements kf) then Stmts.insert_after kf added in
  List.iter instrument (Funcs.user_code ())

let restrict_builtins ~errno_matters =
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
