open Cabs

let found = ref []
let forget () = found := []

let names_in e ~by_layout =
  let add key = found := (e.expr_loc, key, by_layout) :: !found in
  object
    inherit Cabsvisit.nopCabsVisitor

    method! vtypespec typ =
      (match typ with
       | Tnamed name -> add (Logic_typing.Typedef, name)
       | Tstruct (tag, _, _) -> add (Struct, tag)
       | _ -> ());
      Cil.DoChildren
  end

let visitor =
  object
    inherit Cabsvisit.nopCabsVisitor

    method! vexpr e =
      let measure ~by_layout = ignore (Cabsvisit.visitCabsExpression (names_in e ~by_layout) e) in
      (match e.expr_node with
       | TYPE_SIZEOF (_, JUSTBASE) -> measure ~by_layout:false
       | TYPE_ALIGNOF _ | CALL ({ expr_node = VARIABLE "__builtin_offsetof"; _ }, _, _) -> measure ~by_layout:true
       | _ -> ());
      Cil.DoChildren
  end

let note file =
  List.iter (fun it -> ignore (Cabsvisit.visitCabsDefinition visitor it)) (C_syntax.users_definitions file)

let all () =
  let typed (loc, (space, name), by_layout) =
    try Some (loc, Globals.Types.find_type space name, by_layout) with Not_found -> None
  in
  List.filter_map typed !found
