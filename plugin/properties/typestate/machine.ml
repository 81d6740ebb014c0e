open Cil_types

type syntax = {
  label : string;
  initial : string;
  final_names : string list;
  arrows : (string * string * string) list;
}

type edge = { source : int; through : kernel_function; target : int }
type t = { name : string; loc : location; typ : typ; states : string array; finals : int list; edges : edge list }

let parse trees =
  Parse_tree.allow_only
    [ "\\name"; "\\type"; "\\initial"; "\\final"; "\\edge" ]
    (List.filter (fun (tree : Logic_ptree.lexpr) -> match tree.lexpr_node with PLtype _ -> false | _ -> true) trees);
  if
    List.length
      (List.filter
         (fun (tree : Logic_ptree.lexpr) -> match tree.lexpr_node with PLtype _ -> true | _ -> false)
         trees)
    <> 1
  then Refusal.refuse "\\type(...) must be given once";
  let state = Parse_tree.identifier ~what:"a state's name" in
  let states (tree : Logic_ptree.lexpr) =
    match tree.lexpr_node with PLset all -> List.map state all | _ -> [ state tree ]
  in
  let arrows = function
    | [ sources; through; target ] ->
      List.map
        (fun source -> (source, Parse_tree.identifier ~what:"a function's name" through, state target))
        (states sources)
    | _ -> Refusal.refuse "\\edge takes a state, a function and a state"
  in
  let syntax =
    {
      label = Parse_tree.identifier ~what:"a name" (Parse_tree.only_clause "\\name" trees);
      initial = state (Parse_tree.only_clause "\\initial" trees);
      final_names = List.concat_map states (List.concat (Parse_tree.clauses "\\final" trees));
      arrows = List.sort_uniq compare (List.concat_map arrows (Parse_tree.clauses "\\edge" trees));
    }
  in
  let rank = Basics.counter () in
  let require_one (source, through, _) =
    if rank (source ^ " " ^ through) > 1 then
      Refusal.refuse "two edges leave %s through %s; a choice of edges is not supported" source through
  in
  let require_known name =
    if name <> syntax.initial && not (List.exists (fun (_, _, target) -> target = name) syntax.arrows) then
      Refusal.refuse "no edge leads to the state %s" name
  in
  if syntax.arrows = [] then Refusal.refuse "\\edge(...) is missing";
  if syntax.final_names = [] then Refusal.refuse "\\final(...) is missing";
  List.iter require_one syntax.arrows;
  List.iter require_known syntax.final_names;
  syntax

let declarations = Declaration.register "typestate" ~parse
let declared_name (declaration : syntax Declaration.t) = declaration.content.label
let edges_of machine kf = List.filter (fun edge -> edge.through == kf) machine.edges

let is_object machine typ =
  match (Compat.shape machine.typ, Compat.shape typ) with Comp a, Comp b -> a.ckey = b.ckey | _ -> false

let points_to_object machine typ = match Compat.shape typ with Ptr target -> is_object machine target | _ -> false

let rec holds_object machine typ =
  is_object machine typ
  ||
  match Compat.shape typ with
  | Array (cell, _) -> holds_object machine cell
  | Comp comp -> List.exists (fun field -> holds_object machine field.ftype) (Option.value comp.cfields ~default:[])
  | _ -> false

let object_formals machine kf =
  match edges_of machine kf with
  | [] -> []
  | _ -> List.filter (fun v -> points_to_object machine v.vtype) (Kernel_function.get_formals kf)

let show_states machine states = String.concat " or " (List.map (Array.get machine.states) states)

let resolve ~name (declaration : syntax Declaration.t) =
  let { initial; final_names; arrows; _ } = declaration.content in
  let names =
    Basics.unique_by Fun.id (initial :: List.concat_map (fun (source, _, target) -> [ source; target ]) arrows)
  in
  let index name = List.assoc name (List.mapi (fun i name -> (name, i)) names) in
  let edge (source, through, target) =
    { source = index source; through = Declaration.func declaration through; target = index target }
  in
  let typ =
    match Option.map (fun typ -> (typ, Compat.shape typ)) declaration.typ with
    | Some (typ, Comp _) -> typ
    | _ -> Refusal.refuse "a \\type that is not a structure or a union is not supported"
  in
  let machine =
    {
      name;
      loc = declaration.loc;
      typ;
      states = Array.of_list names;
      finals = List.map index final_names;
      edges = List.map edge arrows;
    }
  in
  let require_object { through; _ } =
    let _, _, is_variadic, _ = Cil.splitFunctionTypeVI (Kernel_function.get_vi through) in
    if is_variadic then Refusal.refuse "the variadic function %s on an edge is not supported" (Funcs.name through);
    if object_formals machine through = [] then
      Refusal.refuse
        "%s is on an edge but takes no pointer to %s; an object that is returned or passed by value is not supported"
        (Funcs.name through) (Show.typ typ)
  in
  List.iter require_object machine.edges;
  machine
