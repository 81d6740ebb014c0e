let accept_c11 () = ()
let alias = ("alias", [ Cil_types.AStr "" ])
let add_attribute = Ast_attributes.add
