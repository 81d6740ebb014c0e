open Cil_types

type 'a t = { content : 'a; loc : location; variables : varinfo list; typ : typ option }

let foreign = ref []
let is_foreign keyword = List.mem keyword !foreign

(* What the text names goes into the AST, so that the kernel keeps it and
   follows it when it links the files. *)
let anchors (context : Logic_typing.typing_context) trees =
  let of_name name =
    match context.find_var name with
    | v -> Option.map (fun _ -> Logic_const.tvar v) v.lv_origin
    | exception Not_found -> (
        try Some (Logic_utils.expr_to_term (fst (context.find_enum_tag name))) with Not_found -> None)
  in
  let of_type (tree : Logic_ptree.lexpr) =
    match tree.lexpr_node with
    | PLtype written -> (
        match context.logic_type context tree.lexpr_loc (Logic_typing.Lenv.empty ()) written with
        | Ctype typ -> Some (Logic_const.term (TSizeOf (Compat.pointer_to typ)) Linteger)
        | _ -> None)
    | _ -> None
  in
  List.filter_map of_name (List.sort_uniq compare (List.concat_map Parse_tree.names trees))
  @ List.filter_map of_type trees

let register keyword ~parse =
  let numbers = Hashtbl.create 8 and parsed = Hashtbl.create 8 in
  let typer (context : Logic_typing.typing_context) loc trees =
    let content = try parse trees with Refusal.Refused reason -> context.error loc "%s: %s" keyword reason in
    let text = String.concat ", " (List.map Parse_tree.show trees) in
    if not (Hashtbl.mem numbers text) then Hashtbl.add numbers text (Hashtbl.length numbers);
    let number = Hashtbl.find numbers text in
    Hashtbl.replace parsed number (text, content);
    Ext_terms (Logic_const.tinteger number :: anchors context trees)
  in
  let find = function
    | Ext_terms (number :: anchors) -> (Hashtbl.find parsed (Z.to_int (Option.get (Formula.constant number))), anchors)
    | _ -> invalid_arg keyword
  in
  let of_annotation = function
    | Dextended ({ ext_name; ext_kind; _ }, _, loc) when ext_name = keyword && not (is_foreign keyword) ->
      let (text, content), anchors = find ext_kind in
      let variable t = match t.term_node with TLval (TVar v, _) -> v.lv_origin | _ -> None in
      let typ t =
        match t.term_node with
        | TSizeOf pointer -> ( match Compat.shape pointer with Ptr typ -> Some typ | _ -> None)
        | _ -> None
      in
      Some (text, { content; loc; variables = List.filter_map variable anchors; typ = List.find_map typ anchors })
    | _ -> None
  in
  if Properties_compat.is_keyword keyword then begin
    foreign := keyword :: !foreign;
    Properties_compat.keep_logic_builtins ()
  end
  else
    Properties_compat.register_global keyword typer ~printer:(fun _ out kind ->
        Format.pp_print_string out (fst (fst (find kind))));
  (* The kernel keeps a header's annotation once for each file that includes it. *)
  let identity (text, { loc; variables; _ }) =
    (text, Compat.file_of_loc loc, Compat.line_of_loc loc, List.map (fun v -> v.vid) variables)
  in
  fun () -> List.map snd (Basics.unique_by identity (List.filter_map of_annotation (Funcs.user_annotations ())))

let global declaration name =
  let named v = v.vorig_name = name || v.vname = name in
  let declared_later () =
    let functions = Globals.Functions.fold (fun kf found -> Kernel_function.get_vi kf :: found) [] in
    let all = List.filter named (Globals.Vars.fold (fun v _ found -> v :: found) functions) in
    match (List.filter (fun v -> Compat.file_of_loc v.vdecl = Compat.file_of_loc declaration.loc) all, all) with
    | [ v ], _ | _, [ v ] -> v
    | _, [] -> raise Not_found
    | _ -> (
        match List.find_opt (fun v -> v.vname = name && (v.vstorage <> Static || Place.in_libc v.vdecl)) all with
        | Some v -> v
        | None -> Refusal.refuse "several files define a static '%s': state the property in the file that is meant" name
      )
  in
  match List.find_opt named declaration.variables with Some v -> v | None -> declared_later ()

let func declaration name =
  try Globals.Functions.get (global declaration name)
  with Not_found -> Refusal.refuse "no function is named '%s'" name

let typer declaration =
  Compat.typer ~in_loop:false
    ~find_var:(fun _ name -> Cil.cvar_to_lvar (global declaration name))
    ~find_label:(fun _ -> raise Not_found)

let environment ~variables ~labels =
  let open Logic_typing in
  let here = Lenv.add_logic_label "Init" Logic_const.init_label (append_here_label (Lenv.empty ())) in
  let labelled = List.fold_left (fun env (name, label) -> Lenv.add_logic_label name label env) here labels in
  List.fold_left (fun env (name, v) -> Lenv.add_var name v env) labelled variables

let predicate declaration ~variables ~labels tree =
  (typer declaration).predicate (environment ~variables ~labels) tree

let term declaration ~variables tree = (typer declaration).term (environment ~variables ~labels:[]) tree
