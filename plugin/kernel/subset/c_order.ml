open Cabs

type operand = { span : Cil_types.location; is_address : bool; assigns : bool }
type operation = { loc : Cil_types.location; text : string Lazy.t; operands : operand list }

let found = Hashtbl.create 8
let forget () = Hashtbl.reset found
let operations kf = List.rev (Hashtbl.find_all found (Funcs.source_name kf))

let holds { span; _ } (first, last) =
  let precedes a b = List.for_all (fun at -> at (a, a) <= at (b, b)) [ Compat.line_of_loc; Compat.offset_of_loc ] in
  precedes (fst span) first && precedes last (snd span)

let in_function name =
  let is_assignment e = match e.expr_node with BINARY (ASSIGN, _, _) | GNU_BODY _ -> true | _ -> false in
  let note ?(addresses = []) loc text values =
    let operand e = { span = e.expr_loc; is_address = List.memq e addresses; assigns = C_syntax.exists is_assignment e }
    and all = values @ addresses in
    if List.length all > 1 && List.exists C_syntax.has_effect all then
      Hashtbl.add found name { loc; text; operands = List.map operand all }
  in
  object
    inherit Cabsvisit.nopCabsVisitor

    method! vexpr e =
      let note ?addresses = note ?addresses e.expr_loc (lazy (C_syntax.show e)) in
      (match e.expr_node with
       (* The store of a plain assignment comes after both sides, so only its address is beside the value. *)
       | BINARY (ASSIGN, target, value) -> note ~addresses:(C_syntax.address_operands target) [ value ]
       | BINARY ((AND | OR), _, _) -> ()
       | BINARY _ | INDEX _ | CALL _ -> note (C_syntax.operands e)
       | _ -> ());
      Cil.DoChildren

    method! vinitexpr init =
      let values = C_syntax.initial_values init in
      List.iter (fun e -> note e.expr_loc (lazy (C_wording.initialiser init)) values) (Basics.take 1 values);
      Cil.DoChildren
  end

let file (_, definitions) =
  let of_definition = function
    | _, FUNDEF (_, (_, (name, _, _, _)), body, loc, _) when not (Place.in_libc loc) ->
      ignore (Cabsvisit.visitCabsBlock (in_function name) body)
    | _ -> ()
  in
  List.iter of_definition definitions
