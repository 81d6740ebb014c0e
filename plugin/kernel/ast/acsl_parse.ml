open Cil_types

let parse parser loc text =
  (* A syntax error must not abort: that would break every later parse. *)
  Kernel.set_warn_status Kernel.wkey_annot_error Log.Wactive;
  Logic_env.reset_typenames ();
  Globals.Types.iter_types (fun name _ space -> if space = Logic_typing.Typedef then Logic_env.add_typename name);
  ignore (Diagnostics.drain_texts ());
  match parser (fst loc, text) with
  | Some (_, tree) -> tree
  | None | (exception (Log.AbortError _ | Parsing.Parse_error)) ->
    Refusal.refuse "syntax error: %s" (String.concat "; " (Diagnostics.drain_texts ()))

let refuse _ fault = raise (Refusal.Refused (Acsl_wording.message fault))
let expression loc text = Acsl_syntax.lexpr refuse (parse Logic_lexer.lexpr loc text)

let global_variable name =
  match Funcs.find_opt name with
  | Some kf -> Kernel_function.get_vi kf
  | None -> (
      let named v _ found = if v.vname = name then Some v else found in
      match Globals.Vars.fold named None with Some v -> v | None -> raise Not_found)

let formal_or_global ~is_named kf name =
  match List.find_opt (is_named name) (Kernel_function.get_formals kf) with
  | Some v -> v
  | None -> global_variable name

let is_source_name name v = v.vname = name || v.vorig_name = name

(* The innermost declaration wins. A local is in scope only after its initialiser. *)
let local ~is_named kf stmt name =
  let declared block = block.blocals @ block.bstatics in
  let candidates = List.concat_map declared (Kernel_function.find_all_enclosing_blocks stmt) in
  let visible v = v.vglob || Kernel_function.var_is_in_scope stmt v in
  match List.find_opt (fun v -> is_named name v && visible v) candidates with
  | Some v -> v
  | None -> formal_or_global ~is_named kf name

let typer_at ~is_named kf stmt =
  let find_var label name =
    Cil.cvar_to_lvar
      (match label with
       | Some ("Pre" | "Init") -> formal_or_global ~is_named kf name
       | _ -> local ~is_named kf stmt name)
  in
  let in_loop = match stmt.skind with Loop _ -> true | _ -> Kernel_function.stmt_in_loop kf stmt in
  Compat.typer ~in_loop ~find_var ~find_label:(Kernel_function.find_label kf)

let typer_outside find =
  Compat.typer ~in_loop:false
    ~find_var:(fun _ name -> Cil.cvar_to_lvar (find name))
    ~find_label:(fun _ -> raise Not_found)

let typed work = try work () with Compat.Ill_typed text -> raise (Refusal.Refused (Basics.one_line text))
let here () = Logic_typing.append_pre_label (Logic_typing.append_here_label (Logic_typing.Lenv.empty ()))

let printed_predicate kf stmt text =
  let typer = typer_at ~is_named:(fun name v -> v.vname = name) kf stmt in
  typed @@ fun () -> typer.predicate (here ()) (expression (Stmts.loc stmt) text)

let term_over variables text =
  let bind scope v = Logic_typing.Lenv.add_var v.lv_name v scope
  and typer = typer_outside (fun _ -> raise Not_found) in
  typed @@ fun () -> typer.term (List.fold_left bind (here ()) variables) (expression Compat.unknown_loc text)

let of_integers template values =
  let bind rank value =
    (Cil_const.make_logic_var_formal (String.sub "xyz" rank 1) Linteger, Logic_utils.numeric_coerce Linteger value)
  in
  let bound = List.mapi bind values in
  let term t = match t.term_node with TLval (TVar v, _) -> List.assq_opt v bound | _ -> None in
  Cil.visitCilTerm (Walk.rewriter ~term ()) (term_over (List.map fst bound) template)

let behavior_names kf = List.map (fun b -> b.b_name) (Funcs.behaviors kf)

let contract kf text =
  typed @@ fun () ->
  let v = Kernel_function.get_vi kf in
  let tree = Acsl_syntax.spec refuse (parse Logic_lexer.spec (Funcs.loc kf) text) in
  (typer_outside (formal_or_global ~is_named:is_source_name kf)).funspec (behavior_names kf) v
    (Some (Kernel_function.get_formals kf))
    v.vtype tree
