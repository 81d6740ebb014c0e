open Cil_types

let as_ghost = Ast_types.add_ghost
let without_ghost typ = Ast_types.remove_attributes_deep [ "ghost" ] typ
let single_initializer value = { init = Some (CInit (SingleInit value)) }
let exp_of_term t = Logic_to_c.term_to_exp t

let binary ~loc op a b = Cil.mkBinOp_exn ~constfold:false ~loc op a b
