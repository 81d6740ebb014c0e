open Cil_types

let opaque kf stmt =
  let is_shifted = function (Mem e, _), _ -> Separation.shifts_whole e | _ -> false in
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Asm _), _ -> Some (Finding.at kf stmt ~subject:(Show.with_printer Printer.pp_stmt stmt) Inline_asm)
  | _, Some { callee = Indirect _; _ } -> Some (Finding.at kf stmt Indirect_call)
  (* WP would misjudge which frames include the place. *)
  | _ when List.exists is_shifted (Calls.stores stmt) ->
    let why = "this store goes through a shift of the address of a whole array or structure" in
    Some (Finding.unsupported ~owner:kf ~why ~instead:"Name the object itself." (Stmts.loc stmt) (Stmts.head stmt))
  | _ -> None

let findings kf = List.filter_map (opaque kf) (Funcs.statements kf)
