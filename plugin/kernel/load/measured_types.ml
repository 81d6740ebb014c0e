open Cabs

let found = Per_load.cell []

let names_in loc ~by_layout =
  let add key = found := (loc, key, by_layout) :: !found in
  let of_part = function
    | SpecType (Tnamed name) -> add (Some Logic_typing.Typedef, name)
    | SpecType (Tstruct (tag, _, _)) -> add (Some Struct, tag)
    | _ -> ()
  in
  C_syntax.reader ~specifier:(List.iter of_part) ()

(* Values with no designator follow the order of the members. *)
let rec is_positional = function
  | COMPOUND_INIT [ (NEXT_INIT, SINGLE_INIT { expr_node = CONSTANT (CONST_INT "0"); _ }) ] -> false
  | COMPOUND_INIT parts -> List.exists (function NEXT_INIT, SINGLE_INIT _ -> true | _, it -> is_positional it) parts
  | NO_INIT | SINGLE_INIT _ -> false

let initialised loc specifier init =
  if is_positional init then ignore (Cabsvisit.visitCabsSpecifier (names_in loc ~by_layout:true) specifier)

let expression e =
  let measure ~by_layout = ignore (Cabsvisit.visitCabsExpression (names_in e.expr_loc ~by_layout) e) in
  match e.expr_node with
  | TYPE_SIZEOF (_, JUSTBASE) -> measure ~by_layout:false
  | EXPR_SIZEOF whole -> (
      match (C_syntax.bare whole).expr_node with
      | VARIABLE name -> found := (e.expr_loc, (None, name), false) :: !found
      | _ -> ())
  | TYPE_ALIGNOF _ | CALL ({ expr_node = VARIABLE "__builtin_offsetof"; _ }, _, _) -> measure ~by_layout:true
  | CAST ((specifier, _), init) -> initialised e.expr_loc specifier init
  | _ -> ()

let definition = function
  | DECDEF (_, (specifier, names), loc) -> List.iter (fun (_, init) -> initialised loc specifier init) names
  | _ -> ()

let note file =
  let visitor = C_syntax.reader ~expression ~definition () in
  List.iter (fun it -> ignore (Cabsvisit.visitCabsDefinition visitor it)) (C_syntax.users_definitions file)

let all () =
  let variables loc name =
    let own = List.filter (fun kf -> Funcs.encloses kf loc) (Funcs.user_code ()) in
    let locals = List.concat_map (fun kf -> Kernel_function.(get_formals kf @ get_locals kf)) own in
    List.filter (fun v -> v.Cil_types.vorig_name = name) (Globals.Vars.fold (fun v _ -> List.cons v) locals)
  in
  let types loc = function
    | Some space, name -> ( try [ Globals.Types.find_type space name ] with Not_found -> [])
    | None, name -> List.map (fun v -> v.Cil_types.vtype) (variables loc name)
  in
  List.concat_map (fun (loc, key, by_layout) -> List.map (fun typ -> (loc, typ, by_layout)) (types loc key)) !found
