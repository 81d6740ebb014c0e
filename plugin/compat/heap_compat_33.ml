let array_of cell length = Cil_const.mk_tarray cell (Some length)

let function_type result formals =
  Cil_const.mk_tfun result (Some (List.map (fun (name, typ) -> (name, typ, [])) formals)) false
