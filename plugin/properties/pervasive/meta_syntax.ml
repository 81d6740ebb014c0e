open Logic_ptree

type context =
  | Writing
  | Reading
  | Calling
  | Precond
  | Postcond
  | Weak_invariant
  | Strong_invariant
  | Conditional_invariant

type targets =
  | All
  | Named of string
  | Union of targets list
  | Inter of targets list
  | Diff of targets * targets
  | Callees of targets
  | Callers of targets
  | In_file of string

type property = { name : string; targets : targets; context : context; is_axiom : bool; formula : lexpr }
type macro = { arity : int; body : lexpr }
type item = Property of property | Macro of string * macro

let contexts =
  [
    ("\\writing", Writing);
    ("\\reading", Reading);
    ("\\calling", Calling);
    ("\\precond", Precond);
    ("\\postcond", Postcond);
    ("\\weak_invariant", Weak_invariant);
    ("\\strong_invariant", Strong_invariant);
    ("\\conditional_invariant", Conditional_invariant);
  ]

let parse_context tree =
  match List.assoc_opt (Parse_tree.show tree) contexts with
  | Some context -> context
  | None ->
    Refusal.refuse "the context %s is not supported; use one of %s" (Parse_tree.show tree)
      (String.concat ", " (List.map fst contexts))

let rec parse_targets tree =
  match tree.lexpr_node with
  | PLvar "\\ALL" -> All
  | PLvar name when name.[0] <> '\\' -> Named name
  | PLempty -> Union []
  | PLset items | PLunion items -> Union (List.map parse_targets items)
  | PLinter items -> Inter (List.map parse_targets items)
  | PLapp ("\\diff", [], [ a; b ]) -> Diff (parse_targets a, parse_targets b)
  | PLapp ("\\callees", [], [ a ]) -> Callees (parse_targets a)
  | PLapp ("\\callers", [], [ a ]) -> Callers (parse_targets a)
  | PLapp ("\\in_file", [], [ { lexpr_node = PLconstant (StringConstant file); _ } ]) -> In_file file
  | _ -> Refusal.refuse "the target %s is not supported" (Parse_tree.show tree)

let parse_name tree =
  match tree.lexpr_node with PLconstant (StringConstant name) -> name | _ -> Parse_tree.identifier ~what:"a name" tree

(* Whatever [translate] and [proof:deduce] ask for, each instance is proved. *)
let is_axiom_flag flag =
  match flag.lexpr_node with
  | PLnamed ("proof", { lexpr_node = PLvar (("local" | "deduce" | "axiom") as way); _ }) -> way = "axiom"
  | PLnamed ("translate", _) -> false
  | _ ->
    Refusal.refuse "the flag %s is not supported; use proof:local, deduce or axiom, and translate"
      (Parse_tree.show flag)

let parse trees =
  let clause keyword = Parse_tree.only_clause keyword trees in
  let formula allowed =
    match List.rev (List.tl trees) with
    | last :: clauses when List.for_all (fun keyword -> Parse_tree.clauses keyword [ last ] = []) allowed ->
      Parse_tree.allow_only allowed clauses;
      last
    | _ -> Refusal.refuse "the formula is missing: it comes last"
  in
  match trees with
  | { lexpr_node = PLvar "\\prop"; _ } :: _ ->
    let formula = formula [ "\\name"; "\\targets"; "\\context"; "\\flags" ] in
    Property
      {
        name = parse_name (clause "\\name");
        targets = parse_targets (clause "\\targets");
        context = parse_context (clause "\\context");
        is_axiom = List.mem true (List.map is_axiom_flag (List.concat (Parse_tree.clauses "\\flags" trees)));
        formula;
      }
  | { lexpr_node = PLvar "\\macro"; _ } :: _ -> (
      let body = formula [ "\\name"; "\\arg_nb" ] in
      match Parse_tree.integer (clause "\\arg_nb") with
      | Some arity -> Macro (parse_name (clause "\\name"), { arity; body })
      | None -> Refusal.refuse "\\arg_nb takes a number")
  | first :: _ -> Refusal.refuse "%s is not supported; start with \\prop or \\macro" (Parse_tree.show first)
  | [] -> Refusal.refuse "\\prop or \\macro is missing"

let declarations = Declaration.register "meta" ~parse

(* A parameter may stand where a variable is bound. Any other variable that the macro binds is renamed, so that it
   captures none of an argument's. *)
let instantiate macro args =
  let parameters = List.mapi (fun i arg -> ("\\param_" ^ string_of_int (i + 1), arg)) args in
  let taken = List.concat_map Parse_tree.names args in
  let rec apart name = if List.mem name taken then apart (name ^ "_") else name in
  let binder name =
    match List.assoc_opt name parameters with
    | Some arg -> Parse_tree.identifier ~what:"a variable's name" arg
    | None -> apart name
  in
  let rec copy bound tree =
    let binders = List.map (fun (typ, name) -> (typ, binder name))
    and under names = copy (List.map snd names @ bound) in
    let node = Parse_tree.replace tree in
    match tree.lexpr_node with
    | PLvar name when List.mem_assoc name parameters -> List.assoc name parameters
    | PLvar name when List.mem name bound -> node (PLvar (apart name))
    | PLlet (name, value, body) -> node (PLlet (binder name, copy bound value, copy (name :: bound) body))
    | PLforall (names, body) -> node (PLforall (binders names, under names body))
    | PLexists (names, body) -> node (PLexists (binders names, under names body))
    | PLlambda (names, body) -> node (PLlambda (binders names, under names body))
    | PLcomprehension (item, names, test) ->
      node (PLcomprehension (under names item, binders names, Option.map (under names) test))
    | _ -> Parse_tree.map_children (copy bound) tree
  in
  copy [] macro.body

(* A macro's body is expanded where it is defined, so none is recursive. A use with the wrong number of arguments stays,
   and does not type. *)
let rec expand macros tree =
  let applied name args =
    match List.assoc_opt name macros with
    | Some macro when macro.arity = List.length args -> instantiate macro (List.map (expand macros) args)
    | _ -> Parse_tree.map_children (expand macros) tree
  in
  match tree.lexpr_node with
  | PLapp (name, [], args) -> applied name args
  | PLvar name -> applied name []
  | _ -> Parse_tree.map_children (expand macros) tree

let properties () =
  let step (macros, variables, found) (declaration : item Declaration.t) =
    match declaration.content with
    | Macro (name, macro) ->
      let body = try expand macros macro.body with Refusal.Refused _ -> macro.body in
      ((name, { macro with body }) :: macros, declaration.variables @ variables, found)
    | Property property ->
      let formula = try expand macros property.formula with Refusal.Refused _ -> property.formula in
      ( macros,
        variables,
        { declaration with content = { property with formula }; variables = declaration.variables @ variables }
        :: found )
  in
  let _, _, found = List.fold_left step ([], [], []) (declarations ()) in
  List.rev found

module Set = Kernel_function.Set

let rec is_named declaration kf = function
  | Named name -> Declaration.func declaration name == kf
  | Union items | Inter items -> List.exists (is_named declaration kf) items
  | Diff (kept, _) -> is_named declaration kf kept
  | All | Callees _ | Callers _ | In_file _ -> false

let names_target (declaration : property Declaration.t) kf = is_named declaration kf declaration.content.targets

let is_in_file file kf =
  let path = Compat.file_of_loc (Funcs.loc kf) in
  let rec plain file =
    if Basics.starts_with ~prefix:"./" file then plain (String.sub file 2 (String.length file - 2)) else file
  in
  path = file || Filename.check_suffix path ("/" ^ plain file)

(* A call through a pointer with no [calls] annotation may reach any function whose address is taken. *)
let possible_callees everything kf =
  let is_unknown stmt = Option.is_some (Calls.of_stmt stmt) && Calls.targets stmt = [] in
  let taken = Set.filter (fun f -> (Kernel_function.get_vi f).vaddrof) everything in
  Set.union (Set.of_list (Calls.callees kf)) (if List.exists is_unknown (Funcs.statements kf) then taken else Set.empty)

let target_functions (declaration : property Declaration.t) =
  let everything = Globals.Functions.fold Set.add Set.empty in
  let callees =
    Kernel_function.Hashtbl.(
      let known = create 64 in
      fun kf -> memo known kf (possible_callees everything))
  in
  let rec closure grow set = if Set.subset (grow set) set then set else closure grow (Set.union set (grow set)) in
  let rec functions = function
    | All -> everything
    | Named name -> Set.singleton (Declaration.func declaration name)
    | Union items -> List.fold_left Set.union Set.empty (List.map functions items)
    | Inter items -> List.fold_left Set.inter everything (List.map functions items)
    | Diff (a, b) -> Set.diff (functions a) (functions b)
    | Callees roots -> closure (fun set -> Set.fold (fun kf -> Set.union (callees kf)) set Set.empty) (functions roots)
    | Callers roots ->
      closure
        (fun set -> Set.filter (fun kf -> not (Set.is_empty (Set.inter (callees kf) set))) everything)
        (functions roots)
    | In_file file ->
      let found = Set.filter (is_in_file file) everything in
      if Set.is_empty found then Refusal.refuse "\\in_file(\"%s\") matches no file with a function" file else found
  in
  let is_wanted kf = (not (Funcs.is_libc kf || Place.in_libc (Funcs.loc kf))) || names_target declaration kf in
  let place kf = (Compat.file_of_loc (Funcs.loc kf), Compat.line_of_loc (Funcs.loc kf)) in
  List.sort
    (fun a b -> compare (place a) (place b))
    (List.filter is_wanted (Set.elements (functions declaration.content.targets)))

let describe (declaration : property Declaration.t) =
  let context = fst (List.find (fun (_, context) -> context = declaration.content.context) contexts) in
  Printf.sprintf "%s in the context %s of %s"
    (Parse_tree.show declaration.content.formula)
    context
    (String.concat ", " (List.map Funcs.name (target_functions declaration)))
