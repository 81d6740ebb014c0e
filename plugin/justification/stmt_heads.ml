open Cil_types

let rec first_stmt block =
  match block.bstmts with
  | { skind = Block inner; _ } :: _ -> first_stmt inner
  | first :: _ -> Some first
  | [] -> None

let loop_condition stmt =
  let breaks block = match block.bstmts with [ { skind = Break _; _ } ] -> true | _ -> false in
  match stmt.skind with
  | Loop (_, body, _, _, _) -> (
      match first_stmt body with
      | Some { skind = If (test, { bstmts = []; _ }, otherwise, _); _ } when breaks otherwise -> Some test
      | _ -> None)
  | _ -> None

(* Injected and parsed ghost code spell their constants differently. *)
let plain_constants =
  let folded e =
    match (Compat.shape (Cil.typeOf e), Cil.constFoldToInt e) with
    | Int kind, Some n -> Some (Cil.kinteger64 ~loc:e.eloc ~kind n)
    | _ -> None
  in
  Walk.rewriter ~exp:folded ()

let of_stmt stmt =
  let test_text e = Show.exp (if stmt.ghost then Cil.visitCilExpr plain_constants e else e) in
  match stmt.skind with
  | If (test, _, _, _) -> "if (" ^ test_text test ^ ")"
  | Switch (value, _, _, _) -> "switch (" ^ Show.exp value ^ ")"
  | Loop _ -> "while (" ^ Option.fold ~none:"1" ~some:test_text (loop_condition stmt) ^ ")"
  | Block _ | UnspecifiedSequence _ -> "{ ... }"
  | Instr (Skip _ | Code_annot _) -> ";"
  | Instr instr when stmt.ghost ->
    String.concat " " (List.map (Show.with_printer Printer.pp_instr) (Cil.visitCilInstr plain_constants instr))
  | Instr instr -> Show.with_printer Printer.pp_instr instr
  | Return (value, _) -> "return" ^ Option.fold ~none:"" ~some:(fun e -> " " ^ Show.exp e) value ^ ";"
  | Goto _ -> "goto"
  | Break _ -> "break;"
  | Continue _ -> "continue;"
  | _ -> "statement"
