let accept_c11 = Kernel.C11.on
let alias = Cil_types.Attr ("alias", [ AStr "" ])
let add_attribute = Cil.addAttribute

let with_static_lengths lengths typ =
  Cil.typeAddAttributes
    [ Attr ("arraylen", lengths); Attr ("static", []) ]
    (Cil.typeRemoveAttributes [ "arraylen" ] typ)
