open Cil_types

let array_of cell length = TArray (cell, Some length, [])
