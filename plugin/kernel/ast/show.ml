open Cil_types

let render ~margin printer value =
  let buffer = Buffer.create 128 in
  let formatter = Format.formatter_of_buffer buffer in
  Format.pp_set_margin formatter margin;
  Format.pp_set_max_indent formatter (margin - 10);
  Format.fprintf formatter "@[%a@]@?" printer value;
  Buffer.contents buffer

let with_printer printer value = Basics.one_line_of_code (render ~margin:100_000 printer value)
let block printer value = render ~margin:100 printer value

let rec is_postfix t =
  match t.term_node with
  | TLval (TVar _, _) | TLval (TMem _, TField _) | TStartOf (TVar _, _) | TStartOf (TMem _, TField _) -> true
  | Tat (inner, _) -> is_postfix inner
  | _ -> false

(* The kernel wraps each formal of a postcondition in \old, and turns [a[i]] into a dereference. *)
let printer =
  lazy
    (object (self)
      inherit Printer.extensible_printer () as super

      method! term fmt t =
        match t.term_node with
        | Tat (({ term_node = TLval (TVar { lv_origin = Some v; _ }, TNoOffset); _ } as formal), BuiltinLabel Old)
          when v.vformal ->
          self#term fmt formal
        | _ -> super#term fmt t

      method! term_lval fmt =
        let bound = Format.pp_print_option self#term in
        (* Frama-C 33 would put a range in parentheses. *)
        let subscript fmt t =
          match t.term_node with
          | Trange (low, high) -> Format.fprintf fmt "%a .. %a" bound low bound high
          | _ -> self#term fmt t
        in
        function
        | TMem { term_node = TBinOp (PlusPI, start, index); _ }, offset when is_postfix start ->
          Format.fprintf fmt "%a[%a]%a" self#term start subscript index self#term_offset offset
        | other -> super#term_lval fmt other
    end)

let predicate p = with_printer (Lazy.force printer)#predicate { p with pred_name = [] }
let term t = with_printer (Lazy.force printer)#term t
let exp = with_printer Printer.pp_exp
let lval = with_printer Printer.pp_lval
let typ = with_printer Printer.pp_typ

let locations = function
  | [] -> "\\nothing"
  | froms -> String.concat ", " (List.map (fun (target, _) -> term target.it_content) froms)

let prototype v = with_printer (Printer.without_annot Printer.pp_vdecl) v
let contract spec = with_printer (Lazy.force printer)#funspec spec
let stmt = with_printer (Printer.without_annot Printer.pp_stmt)
let code = block (Printer.without_annot Printer.pp_global)
