open Cil_types

let opaque kf stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Asm _), _ -> Some (Finding.at kf stmt ~subject:(Show.with_printer Printer.pp_stmt stmt) Inline_asm)
  | _, Some { callee = Indirect _; _ } -> Some (Finding.at kf stmt Indirect_call)
  | _ -> None

let findings kf =
  Pointer_casts.findings kf @ Byte_views.findings kf @ Unions.findings kf
  @ List.filter_map (opaque kf) (Funcs.statements kf)

let reinterprets_memory kf = List.length (Pointer_casts.findings kf) + List.length (Unions.named kf) > 0
