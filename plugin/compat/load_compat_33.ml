let alias = ("alias", [])
let add_attribute = Ast_attributes.add
