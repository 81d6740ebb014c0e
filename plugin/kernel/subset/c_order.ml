open Cabs

let found = Hashtbl.create 8
let forget () = Hashtbl.reset found
let conflicts kf = List.rev (Hashtbl.find_all found (Funcs.source_name kf))
let text e = C_syntax.show (C_syntax.bare e)

let rec written e =
  let own = match C_syntax.operands e with target :: _ when C_syntax.is_write e -> [ text target ] | _ -> [] in
  own @ List.concat_map written (C_syntax.operands e)

let rec names target e =
  match e.expr_node with
  | UNARY (ADDROF, inner) -> List.exists (names target) (C_syntax.address_operands inner)
  | _ -> text e = target || List.exists (names target) (C_syntax.operands e)

(* The store of a plain assignment comes after both sides, so only its address is beside the value. *)
let unordered e =
  match e.expr_node with
  | BINARY (ASSIGN, target, value) -> value :: C_syntax.address_operands target
  | BINARY ((AND | OR), _, _) -> []
  | BINARY _ | INDEX _ | CALL _ -> C_syntax.operands e
  | _ -> []

let has_conflict e =
  let all = unordered e in
  let races one = List.exists (fun target -> List.exists (fun it -> it != one && names target it) all) (written one) in
  List.exists races all

let file (_, definitions) =
  let in_function name =
    object
      inherit Cabsvisit.nopCabsVisitor

      method! vexpr e =
        match e.expr_node with
        | EXPR_SIZEOF _ -> Cil.SkipChildren
        | _ ->
          if has_conflict e then Hashtbl.add found name (e.expr_loc, C_syntax.show e);
          Cil.DoChildren
    end
  in
  let of_definition = function
    | _, FUNDEF (_, (_, (name, _, _, _)), body, loc, _) when not (Place.in_libc loc) ->
      ignore (Cabsvisit.visitCabsBlock (in_function name) body)
    | _ -> ()
  in
  List.iter of_definition definitions
