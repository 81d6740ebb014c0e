let binary op a b = Cil.mkBinOp_exn ~constfold:false ~loc:Compat.unknown_loc op a b
let initial_value v = match (Uses.initializer_of v).init with Some (CInit init) -> Some init | _ -> None
