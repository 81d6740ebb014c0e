let of_exp _ = None
let of_initializer (info : Cil_types.initinfo) = match info.init with Some (StrInit (Str text)) -> Some text | _ -> None
