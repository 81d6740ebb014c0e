open Cil_types

let map_node map : Logic_ptree.lexpr_node -> Logic_ptree.lexpr_node option = function
  | PLalignof _ as node -> Some node
  | PLaligned (pointer, bytes) -> Some (PLaligned (map pointer, map bytes))
  | _ -> None

let map_module map : Logic_ptree.decl_node -> Logic_ptree.decl_node option = function
  | LDmodule (name, inner) -> Some (LDmodule (name, List.map map inner))
  | _ -> None

let is_known_term t = match t.term_node with TCast _ -> true | _ -> false
let is_boolean_constant = function Boolean _ -> true | _ -> false
let is_alignment p = match p.pred_content with Paligned _ -> true | _ -> false
let is_imported = function Dmodule (_, _, _, Some _, _) -> true | _ -> false
