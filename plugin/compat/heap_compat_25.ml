open Cil_types

let array_of cell length = TArray (cell, Some length, [])

let function_type result formals =
  TFun (result, Some (List.map (fun (name, typ) -> (name, typ, [])) formals), false, [])
