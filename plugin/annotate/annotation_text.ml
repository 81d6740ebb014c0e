open Cil_types
open Acsl_parse

let typer_at = typer_at ~is_named:is_source_name

let predicate kf stmt text =
  typed @@ fun () -> (typer_at kf stmt).predicate (here ()) (expression (Stmts.loc stmt) text)

let term kf stmt text = typed @@ fun () -> (typer_at kf stmt).term (here ()) (expression (Stmts.loc stmt) text)

let code_annotations kf stmt text =
  let loc = Stmts.loc stmt in
  let check tree =
    (typer_at kf stmt).code_annot loc (behavior_names kf)
      (Ctype (Kernel_function.get_return_type kf))
      (Acsl_syntax.code_annot refuse tree)
  in
  typed @@ fun () ->
  match parse Logic_lexer.annot loc text with
  | Logic_ptree.Acode_annot (_, tree) -> [ check tree ]
  | Logic_ptree.Aloop_annot (_, trees) -> List.map check trees
  | _ -> Refusal.refuse "this is not an assertion or a loop clause"

let globals loc text =
  typed @@ fun () ->
  match parse Logic_lexer.annot loc text with
  | Logic_ptree.Adecl trees ->
    List.filter_map (typer_outside global_variable).global (List.map (Acsl_syntax.decl (fun _ -> refuse)) trees)
  | _ -> Refusal.refuse "this is not a predicate, logic function, lemma or axiomatic"

let typ text =
  typed @@ fun () ->
  let tree = parse Logic_lexer.lexpr Compat.unknown_loc ("sizeof(" ^ text ^ ")") in
  match ((typer_outside global_variable).term (here ()) tree).term_node with
  | TSizeOf typ -> typ
  | _ -> Refusal.refuse "'%s' is not a C type" text
