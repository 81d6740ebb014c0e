open Cabs

(* What the merge overlooks in each definition, with the tokens that say where in the type that stands. *)
let traits : (C_refusals.key, string * Cil_types.location) Hashtbl.t = Per_load.table ()
let token = Str.regexp {|[A-Za-z0-9_]+\|[;*]\|\[ *\]|}
let overlooked = String.split_on_char ' ' "const volatile restrict Bool packed aligned enum ; * []"

(* "@" marks a local type. Of two that differ only in layout, the merge keeps both and uses one. *)
let has_local_layout (found, _) = Str.string_match (Str.regexp {|@.*\(pack\|aligned\)|}) found 0

let note file =
  let own = Hashtbl.create 64 and here = ref Compat.unknown_loc and packing = ref "" and in_force = ref "" in
  let trait : Str.split_result -> string = function
    | Delim word when List.mem (C_lists.without_underscores word) overlooked -> C_lists.without_underscores word
    | Delim word when String.contains "0123456789" word.[0] -> word
    | Delim word -> Option.value (Hashtbl.find_opt own (C_refusals.Typedef word)) ~default:""
    | Text _ -> ""
  in
  let define key print value =
    let tokens = Str.full_split token (Format.asprintf "%a" print value) in
    let found = String.concat "" (!in_force :: List.map trait tokens) in
    Hashtbl.replace own key found;
    if not (List.mem_assoc found (Hashtbl.find_all traits key)) then Hashtbl.add traits key (found, !here)
  in
  let definition it =
    here := Cabshelper.get_definitionloc it;
    let of_name base ((name, _, _, _) as it) = define (Typedef name) Cprint.print_single_name (base, it) in
    match it with
    | TYPEDEF ((specifier, names), _) -> List.iter (of_name specifier) names
    | PRAGMA (e, _) when C_lists.is_packing (C_syntax.show e) -> packing := C_syntax.show e
    | _ -> ()
  and specifier all =
    let layout = List.filter (function SpecType _ | SpecAttr _ -> true | _ -> false) all in
    let of_part = function
      | SpecType (Tstruct (tag, Some _, _) | Tunion (tag, Some _, _) | Tenum (tag, Some _, _)) when tag <> "" ->
        define (Tag tag) Cprint.print_specifiers layout
      | SpecType (Tenum (_, Some ((first, _, _) :: _), _)) -> define (Name first) Cprint.print_specifiers layout
      | _ -> ()
    in
    List.iter of_part all
  in
  let visitor = C_syntax.reader ~definition ~specifier () in
  let visit definition =
    (in_force := match definition with FUNDEF _ -> "@" ^ !packing | _ -> "");
    ignore (Cabsvisit.visitCabsDefinition visitor definition)
  in
  List.iter visit (C_syntax.users_definitions file)

let check () =
  let key : Cil_types.global -> C_refusals.key option = function
    | GType (info, _) -> Some (Typedef info.torig_name)
    | GEnumTag ({ eorig_name = ""; eitems = first :: _; _ }, _) -> Some (Name first.eiorig_name)
    | GCompTag ({ corig_name = tag; _ }, _) | GEnumTag ({ eorig_name = tag; _ }, _) -> Some (Tag tag)
    | _ -> None
  in
  let merged = List.filter_map key (Ast.get ()).globals in
  let check (key : C_refusals.key) (_, loc) =
    let all = Hashtbl.find_all traits key in
    let kept = if List.exists has_local_layout all then 1 else List.length (List.filter (( = ) key) merged) in
    match key with
    | (Typedef text | Tag text | Name text) when List.length all > max 1 kept ->
      C_refusals.file ~declares:[ key ] ~mentions:[] [ { loc; text; construct = Other_type } ]
    | _ -> ()
  in
  Hashtbl.iter check traits
