module Ids = Why3.Ident.Sid
module Decl = Why3.Decl
module Theory = Why3.Theory

let name ~expanding = if expanding then "ast_utils_prune_expanded" else "ast_utils_prune"

(* The symbols that the prover has built in, which the driver gives a syntax. *)
let interpreted tdecls =
  let note found (tdecl : Theory.tdecl) =
    match tdecl.td_node with
    | Meta (meta, MAls symbol :: _) when Theory.meta_equal meta Why3.Printer.meta_syntax_logic ->
      Ids.add symbol.ls_name found
    | _ -> found
  in
  List.fold_left note Ids.empty tdecls

(* WP defines some symbols by an axiom. *)
let definition (decl : Decl.decl) =
  let open Why3.Term in
  match decl.d_node with
  | Dlogic [ (symbol, definition) ] -> Some (symbol, snd (Decl.open_ls_defn definition))
  | Dprop (Paxiom, _, { t_node = Tquant (Tforall, bound); _ }) -> (
      match t_open_quant bound with
      | variables, _, { t_node = Tbinop (Tiff, { t_node = Tapp (symbol, args); _ }, body); _ }
        when List.equal t_equal args (List.map t_var variables) ->
        Some (symbol, body)
      | _ -> None)
  | _ -> None

(* The interpreted symbols, those whose definitions expand to them with no quantifier, and those definitions. *)
let transparent decls ~interpreted =
  let open Why3.Term in
  let rec is_ground term = match term.t_node with Tquant _ | Teps _ -> false | _ -> t_all is_ground term in
  let note known (decl : Decl.decl) =
    let is_known symbol = Ids.mem symbol.ls_name known in
    match (decl.d_node, definition decl) with
    | Ddata _, _ -> Ids.union known decl.d_news
    | _, Some (symbol, body) when (not (is_known symbol)) && t_s_all (fun _ -> true) is_known body && is_ground body ->
      Ids.add symbol.ls_name (Ids.union known decl.d_news)
    | _ -> known
  in
  List.fold_left note (Ids.add ps_equ.ls_name interpreted) decls

let needed_names decls ~interpreted ~transparent =
  let rank = Why3.Ident.Hid.create 256 in
  let note position (decl : Decl.decl) =
    match decl.d_node with
    | Dparam _ | Dlogic _ | Dind _ ->
      Ids.iter (fun id -> if not (Ids.mem id interpreted) then Why3.Ident.Hid.replace rank id position) decl.d_news
    | _ -> ()
  in
  List.iteri note decls;
  let is_transparent id = Ids.mem id transparent in
  (* A library axiom describes the newest symbol in it. WP names the user's lemmas Q_. *)
  let triggers (decl : Decl.decl) uses =
    let symbols = List.filter (Why3.Ident.Hid.mem rank) (Ids.elements uses) in
    match decl.d_node with
    | Dprop (Pgoal, _, _) | Dtype _ | Ddata _ -> None
    | Dprop (_, axiom, _) when Basics.starts_with ~prefix:"Q_" axiom.pr_name.id_string -> None
    (* It follows from definitions, and its quantifier would keep the prover from deciding a goal that has none. *)
    | Dprop (_, axiom, _) when List.for_all is_transparent symbols && not (is_transparent axiom.pr_name) -> Some []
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
         let uses = Lean_compat.symbols_used_by decl in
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

let rec prune ~expanding task =
  let tdecls = Why3.Task.task_tdecls task and decls = Why3.Task.task_decls task in
  let interpreted = interpreted tdecls in
  let transparent = if expanding then transparent decls ~interpreted else Ids.empty in
  let needed = needed_names decls ~interpreted ~transparent in
  let add task (tdecl : Theory.tdecl) =
    match tdecl.td_node with
    | Decl decl when Ids.disjoint decl.d_news needed -> task
    | _ -> Task_building.add task tdecl
  in
  let pruned = List.fold_left add None tdecls in
  match if expanding then Type_instances.apply ~interpreted pruned else None with
  | Some instantiated -> prune ~expanding instantiated
  | None -> pruned

let () =
  let register expanding =
    Why3.Trans.register_transform (name ~expanding) (Why3.Trans.store (prune ~expanding))
      ~desc:"Drops@ what@ the@ goal@ does@ not@ reach."
  in
  List.iter register [ false; true ]
