module Ids = Why3.Ident.Sid
module Decl = Why3.Decl
module Theory = Why3.Theory

let name = "ast_utils_prune"

(* The symbols that the prover has built in, which the driver gives a syntax. *)
let interpreted tdecls =
  let note found (tdecl : Theory.tdecl) =
    match tdecl.td_node with
    | Meta (meta, MAls symbol :: _) when Theory.meta_equal meta Why3.Printer.meta_syntax_logic ->
      Ids.add symbol.ls_name found
    | _ -> found
  in
  List.fold_left note Ids.empty tdecls

let needed_names decls ~interpreted =
  let rank = Why3.Ident.Hid.create 256 in
  let note position (decl : Decl.decl) =
    match decl.d_node with
    | Dparam _ | Dlogic _ | Dind _ ->
      Ids.iter (fun id -> if not (Ids.mem id interpreted) then Why3.Ident.Hid.replace rank id position) decl.d_news
    | _ -> ()
  in
  List.iteri note decls;
  (* A library axiom describes the newest symbol in it. WP names the user's lemmas Q_. *)
  let triggers (decl : Decl.decl) uses =
    let symbols = List.filter (Why3.Ident.Hid.mem rank) (Ids.elements uses) in
    match decl.d_node with
    | Dprop (Pgoal, _, _) | Dtype _ | Ddata _ -> None
    | Dprop (_, axiom, _) when Basics.starts_with ~prefix:"Q_" axiom.pr_name.id_string -> None
    | Dprop _ ->
      Some
        (Basics.take 1
           (List.sort (fun a b -> compare (Why3.Ident.Hid.find rank b) (Why3.Ident.Hid.find rank a)) symbols))
    | Dparam _ | Dlogic _ | Dind _ ->
      if Ids.disjoint decl.d_news interpreted then Some (Ids.elements decl.d_news) else None
  in
  let rules =
    List.rev_map
      (fun decl ->
         let uses = Compat.symbols_used_by decl in
         (triggers decl uses, Ids.union uses decl.d_news))
      decls
  in
  let rec grow needed rules =
    let step (needed, waiting) ((triggers, names) as rule) =
      if Option.fold ~none:true ~some:(List.exists (fun id -> Ids.mem id needed)) triggers then
        (Ids.union names needed, waiting)
      else (needed, rule :: waiting)
    in
    let needed, waiting = List.fold_left step (needed, []) rules in
    if List.length waiting = List.length rules then needed else grow needed (List.rev waiting)
  in
  grow Ids.empty rules

let prune task =
  let tdecls = Why3.Task.task_tdecls task and decls = Why3.Task.task_decls task in
  let needed = needed_names decls ~interpreted:(interpreted tdecls) in
  let add task (tdecl : Theory.tdecl) =
    match tdecl.td_node with
    | Decl decl when Ids.disjoint decl.d_news needed -> task
    | Meta _ -> ( try Why3.Task.add_tdecl task tdecl with Decl.UnknownIdent _ -> task)
    | _ -> Why3.Task.add_tdecl task tdecl
  in
  List.fold_left add None tdecls

let () = Why3.Trans.register_transform name (Why3.Trans.store prune) ~desc:"Drops@ what@ the@ goal@ does@ not@ reach."
