open Cil_types

let sprintf = Printf.sprintf
let quoted text = "`" ^ text ^ "`"

let rec exp e =
  match e.enode with
  | Lval found | StartOf found -> lval found
  | AddrOf found -> "&" ^ lval found
  | CastE (_, inner) -> exp inner
  | UnOp (op, a, _) -> Show.with_printer Printer.pp_unop op ^ operand a
  | BinOp (op, a, b, _) -> sprintf "%s %s %s" (operand a) (Show.with_printer Printer.pp_binop op) (operand b)
  | _ -> Show.exp e

and operand e = match (Cil.stripCasts e).enode with BinOp _ -> sprintf "(%s)" (exp e) | _ -> exp e

and steps = function
  | NoOffset -> ""
  | Field (field, rest) -> "." ^ field.forig_name ^ steps rest
  | Index (index, rest) -> sprintf "[%s]%s" (exp index) (steps rest)

and lval = function
  | Var { vtemp = true; vdescr = Some text; _ }, offset -> text ^ steps offset
  | Var v, offset -> v.vorig_name ^ steps offset
  | Mem { enode = BinOp (PlusPI, base, index, _); _ }, offset ->
    sprintf "%s[%s]%s" (operand base) (exp index) (steps offset)
  | Mem pointer, Field (field, rest) -> sprintf "%s->%s%s" (operand pointer) field.forig_name (steps rest)
  | Mem pointer, NoOffset -> "*" ^ operand pointer
  | Mem pointer, offset -> sprintf "(*%s)%s" (operand pointer) (steps offset)
