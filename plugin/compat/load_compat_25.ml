let accept_c11 = Kernel.C11.on
let alias = Cil_types.Attr ("alias", [ AStr "" ])
let add_attribute = Cil.addAttribute
