let binary op a b = Cil.mkBinOp ~loc:Compat.unknown_loc op a b
let initial_value v = (Uses.initializer_of v).init
