open Cil_types

let printer =
  lazy
    (object (self)
      inherit Printer.extensible_printer () as super

      method! lval fmt =
        function
        | Mem { enode = BinOp (PlusPI, { enode = Lval ((Var _, _ | _, Field _) as start); _ }, index, _); _ }, offset
          ->
          Format.fprintf fmt "%a[%a]%a" self#lval start self#exp index self#offset offset
        | other -> super#lval fmt other
    end)

let exp e = Show.with_printer (Lazy.force printer)#exp e
let lval l = Show.with_printer (Lazy.force printer)#lval l

let stmt s =
  match s.skind with
  | Instr ((Set _ | Call _ | Local_init _) as instr) -> Show.with_printer (Lazy.force printer)#instr instr
  | If (test, _, _, _) -> "if (" ^ exp test ^ ")"
  | Goto (target, _) -> (
      match List.find_map (function Label (name, _, _) -> Some name | _ -> None) !target.labels with
      | Some name -> "goto " ^ name ^ ";"
      | None -> Stmts.head s)
  | _ -> Stmts.head s
