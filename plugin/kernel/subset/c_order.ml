open Cabs

type operation = { loc : cabsloc; text : string Lazy.t; operands : cabsloc list; is_access : bool }

let found = Per_load.table ()

let operations kf =
  let namesakes = List.filter (fun f -> f != kf && Funcs.source_name f = Funcs.source_name kf) (Funcs.user_code ()) in
  let is_own it = Funcs.encloses kf it.loc || not (List.exists (fun f -> Funcs.encloses f it.loc) namesakes) in
  List.rev (List.filter is_own (Hashtbl.find_all found (Funcs.source_name kf)))

let holds span (first, last) =
  let precedes a b = Compat.offset_of_loc (a, a) <= Compat.offset_of_loc (b, b) in
  precedes (fst span) first && precedes last (snd span)

let in_function name =
  let note ?(is_access = false) loc text all =
    if (is_access || List.length all > 1) && List.exists (C_syntax.exists C_syntax.needs_statement) all then
      Hashtbl.add found name { loc; text; operands = List.map (fun e -> e.expr_loc) all; is_access }
  in
  let expression e =
    let note = note ~is_access:(C_syntax.is_access e) e.expr_loc (lazy (C_syntax.show e)) in
    match e.expr_node with
    (* The store of a plain assignment comes after both sides, so only its address is beside the value. *)
    | BINARY (ASSIGN, target, value) -> note (value :: C_syntax.address_operands target)
    | BINARY ((AND | OR), _, _) -> ()
    | BINARY _ | INDEX _ | CALL _ | UNARY (MEMOF, _) | MEMBEROFPTR _ -> note (C_syntax.operands e)
    | _ -> ()
  and init init =
    let values = C_syntax.initial_values init in
    List.iter (fun e -> note e.expr_loc (lazy (C_wording.initialiser init)) values) (Basics.take 1 values)
  in
  C_syntax.reader ~expression ~init ()

let file file =
  let of_definition = function
    | FUNDEF (_, (_, (name, _, _, _)), body, _, _) -> ignore (Cabsvisit.visitCabsBlock (in_function name) body)
    | _ -> ()
  in
  List.iter of_definition (C_syntax.users_definitions file)
