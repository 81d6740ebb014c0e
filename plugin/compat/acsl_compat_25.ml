open Cil_types

let map_node _ _ = None
let map_module _ _ = None
let is_known_term t = match t.term_node with TCastE _ | TLogic_coerce _ | TSizeOfStr _ -> true | _ -> false
let is_boolean_constant _ = false
let is_alignment _ = false
let is_imported _ = false
