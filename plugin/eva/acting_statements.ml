open Cil_types

let is_one stmt =
  match stmt.skind with
  | Instr (Skip _ | Code_annot _) -> false
  | Instr _ | If _ | Switch _ | Return _ -> true
  | _ -> false
