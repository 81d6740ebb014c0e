let alias = Cil_types.Attr ("alias", [])
let add_attribute = Cil.addAttribute
