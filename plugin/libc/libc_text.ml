open Cil_types

let global name =
  let named v _ found = if v.vname = name then Some v else found in
  Globals.Vars.fold named None

let exists name = Option.is_some (global name)
let least kind = "(" ^ Z.to_string (Cil.min_signed_number (Cil.bitsSizeOfInt kind)) ^ ")"

let expansion macro =
  let after prefix = Str.string_after macro (String.length prefix) in
  match macro with
  | "errno" -> "__fc_errno"
  | "INT_MIN" -> least IInt
  | "LONG_MIN" -> least ILong
  | "LLONG_MIN" -> least ILongLong
  | "SIZE_MAX" -> Z.to_string (Cil.max_unsigned_number (Cil.bitsSizeOf (Compat.pointer_to Compat.void_type)))
  | _ when Basics.starts_with ~prefix:"ADDRESS_OF_" macro ->
    let name = after "ADDRESS_OF_" in
    if exists ("__fc_p_" ^ name) then "__fc_p_" ^ name else "&__fc_" ^ name
  | _ ->
    let is stream = after "IS_STANDARD_" ^ " == " ^ stream in
    String.concat " || "
      (List.map is (List.filter exists [ "__fc_stdin"; "__fc_stdout"; "__fc_stderr" ]) @ [ "\\false" ])

let macro = Str.regexp {|\b\(errno\|INT_MIN\|LONG_MIN\|LLONG_MIN\|SIZE_MAX\|\(ADDRESS_OF\|IS_STANDARD\)_[a-z]+\)|}
let expanded text = Str.global_substitute macro (fun text -> expansion (Str.matched_string text)) text
let has keyword = Basics.starts_with ~prefix:keyword

(* ACSL wants the preconditions first. What the program does not name, it cannot see change. *)
let arranged ~errno clauses =
  let is_seen clause =
    if Libc_table.sets_errno clause then errno else exists "__fc_stderr" || not (has "assigns __fc_stderr" clause)
  in
  let rec split own = function
    | clause :: _ as behaviors when has "behavior" clause -> (List.rev own, behaviors)
    | clause :: rest -> split (clause :: own) rest
    | [] -> (List.rev own, [])
  in
  let own, behaviors = split [] (List.filter is_seen clauses) in
  let requires, others = List.partition (has "requires") own in
  requires @ (if List.exists (has "assigns") others then [] else [ {|assigns \nothing|} ]) @ others @ behaviors

let rename v name =
  v.vname <- name;
  (Cil.cvar_to_lvar v).lv_name <- name

let uses_own_logic spec =
  let own = Funcs.user_definitions () in
  List.exists (fun (info, _) -> List.memq info own) (Walk.applications (Walk.spec spec))

(* Its place is what marks a clause as libc's. *)
let placed loc spec =
  let term t = { t with term_loc = loc } and predicate p = { p with pred_loc = loc } in
  Cil.visitCilFunspec (Walk.bottom_up ~term ~predicate ()) spec

let typed ~loc ~errno f formals (contract : Libc_table.contract) =
  let clauses = arranged ~errno contract.clauses in
  let text = Basics.one_line (expanded (String.concat "; " clauses ^ ";")) in
  let find_var _ name = match global name with Some v -> Cil.cvar_to_lvar v | None -> raise Not_found in
  let typer = Compat.typer ~in_loop:false ~find_var ~find_label:(fun _ -> raise Not_found) in
  (* The user's typedefs must not hide the names in the clauses. *)
  Logic_env.reset_typenames ();
  if List.length formals <> List.length contract.parameters then None
  else (
    List.iter2 rename formals contract.parameters;
    match Logic_lexer.spec (fst loc, text) with
    | None -> failwith ("our contract of " ^ f.vname ^ " does not parse: " ^ text)
    | Some (_, tree) -> (
        match typer.funspec [] f (Some formals) f.vtype tree with
        | spec -> if uses_own_logic spec then None else Some (placed loc spec)
        | exception Compat.Ill_typed _ -> None))

let replace kf spec =
  let removals = ref [] in
  let later remove emitter clause = removals := (fun () -> remove emitter kf clause) :: !removals in
  Libc_compat.iter_behaviors (later (Annotations.remove_behavior ~force:true)) kf;
  Annotations.iter_complete (later Annotations.remove_complete) kf;
  Annotations.iter_disjoint (later Annotations.remove_disjoint) kf;
  List.iter (fun remove -> remove ()) !removals;
  Annotations.add_spec Clause.emitter kf spec

let declare ~loc ~errno name result parameters clauses =
  let typ = Libc_compat.function_type result parameters in
  let f = Cil.makeGlobalVar ~loc name typ in
  Cil.setFormalsDecl f typ;
  let register spec =
    Globals.Functions.replace_by_declaration (Cil.empty_funspec ()) f loc;
    let kf = Globals.Functions.get f in
    Annotations.add_spec Clause.emitter kf spec;
    kf
  in
  let contract : Libc_table.contract = { parameters = List.map fst parameters; clauses } in
  Option.map register (typed ~loc ~errno f (Cil.getFormalsDecl f) contract)

let redirect stmt result callee args =
  let f = Kernel_function.get_vi callee in
  match stmt.skind with
  | Instr (Local_init (v, ConsInit (_, _, kind), loc)) ->
    stmt.skind <- Instr (Local_init (v, ConsInit (f, args, kind), loc))
  | _ -> stmt.skind <- Instr (Compat.make_call ~loc:(Stmts.loc stmt) result f args)
