let c_initializer (info : Cil_types.initinfo) =
  match info.init with Some (CInit init) -> Some init | Some (StrInit _) | None -> None
