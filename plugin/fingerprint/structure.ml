open Cil_types

type t = {
  of_function : kernel_function -> Part.t list;
  named : (Tree.t, unit) Hashtbl.t;
  waiting : (Tree.t * (unit -> Part.t)) Queue.t;  (** the names whose definitions are still to come *)
  mutable bound : logic_var list;  (** those met in the present clause, newest first *)
}

let name state tree definition =
  if not (Hashtbl.mem state.named tree) then (
    Hashtbl.add state.named tree ();
    Queue.add (tree, definition) state.waiting);
  tree

let initial_value v = Part.option Fun.id (Structure_compat.initial_value (Uses.initializer_of v))

let global state v : Part.t =
  (* WP takes a static variable whose address is never taken to be out of every pointer's reach. *)
  let common = [ Code_structure.declaration v; Part.bool v.vdefined ] in
  match Compat.shape v.vtype with
  | Fun _ -> (
      match Globals.Functions.get v with
      | kf -> Node ("function", Code_structure.declaration v :: state.of_function kf)
      | exception Not_found -> Node ("undeclared function", common))
  | _ -> Node ("variable", Part.bool (Addresses.as_parsed v && v.vstorage = Static) :: initial_value v :: common)

(* Two bound variables may have one name, where a formula was put inside another. *)
let rank_among_namesakes state v =
  if not (List.memq v state.bound) then state.bound <- v :: state.bound;
  let rec older = function [] -> [] | first :: rest -> if first == v then rest else older rest in
  List.length (List.filter (fun other -> other.lv_name = v.lv_name) (older state.bound))

let rec tree state (part : Part.t) : Tree.t =
  match part with
  | Word word -> Word word
  | Node (tag, parts) -> Node (tag, List.rev (List.rev_map (tree state) parts))
  | Set parts -> Node ("set", List.sort_uniq compare (List.map (apart state) parts))
  | Typ t -> tree state (Structure_compat.typ t)
  | Attributes all -> tree state (Part.list Structure_compat.attribute all)
  | Parameter p -> tree state (Code_structure.parameter p)
  | Exp e -> tree state (Code_structure.exp e)
  | Host host -> tree state (Code_structure.host host)
  | Offset offset -> tree state (Code_structure.offset offset)
  | Init init -> tree state (Code_structure.init init)
  | Variable v when not v.vglob -> Node ("local", [ Word v.vname ])
  | Variable v when Structure_compat.is_literal v -> tree state (Node ("literal", [ Typ v.vtype; initial_value v ]))
  | Variable v -> name state (Node ("global", [ Word v.vname ])) (fun () -> global state v)
  | Typedef info -> name state (Node ("typedef", [ Word info.tname ])) (fun () -> Typ info.ttype)
  | Comp comp ->
    let keyword = if comp.cstruct then "struct" else "union" in
    name state (Node (keyword, [ Word comp.cname ])) (fun () -> Code_structure.comp comp)
  | Enum enum -> name state (Node ("enum", [ Word enum.ename ])) (fun () -> Code_structure.enum enum)
  | Logic_type t -> tree state (Logic_structure.logic_type t)
  | Logic_name info ->
    name state (Node ("logic type", [ Word info.lt_name ])) (fun () -> Logic_structure.type_definition info)
  | Logic_variable v -> logic_variable state v
  | Logic info when info.l_var_info.lv_kind = LVLocal -> logic_variable state info.l_var_info
  | Logic info ->
    let profile = Part.list (fun v -> Part.Logic_type v.lv_type) info.l_profile in
    let overload = tree state (Node ("logic", [ Word info.l_var_info.lv_name; profile ])) in
    name state overload (fun () -> Logic_structure.definition info)
  | Term t -> tree state (Logic_structure.term t)
  | Predicate p -> tree state (Logic_structure.predicate p)
  | Annotation annotation -> apart state (Logic_structure.annotation annotation)

and logic_variable state v =
  let defines info = info.l_var_info.lv_id = v.lv_id && v.lv_kind <> LVLocal in
  match (v.lv_origin, List.find_opt defines (Logic_env.find_all_logic_functions v.lv_name)) with
  | Some origin, _ -> tree state (Variable origin)
  | None, Some info -> tree state (Logic info)
  | None, None ->
    tree state (Node ("bound", [ Word v.lv_name; Part.int (rank_among_namesakes state v); Logic_type v.lv_type ]))

and apart state part =
  let outer = state.bound in
  state.bound <- [];
  let result = tree state part in
  state.bound <- outer;
  result

let digest ~of_function parts =
  let state = { of_function; named = Hashtbl.create 32; waiting = Queue.create (); bound = [] } in
  let roots = List.map (apart state) parts in
  let rec definitions found =
    match Queue.take_opt state.waiting with
    | None -> List.sort compare found
    | Some (name, definition) -> definitions (Tree.Node ("is", [ name; apart state (definition ()) ]) :: found)
  in
  Tree.digest (Node ("", Node ("definitions", definitions []) :: roots))
