let accept_c11 () = ()
let alias = ("alias", [ Cil_types.AStr "" ])
let add_attribute = Ast_attributes.add

let with_static_lengths lengths typ =
  Ast_types.add_attributes [ ("arraylen", lengths); ("static", []) ] (Ast_types.remove_attributes [ "arraylen" ] typ)
