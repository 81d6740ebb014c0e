(* An integer may have the other sign, as the value has the same bits (C17 6.2.5p9). *)
let rec fits (expected : Formats.expected) typ =
  match (expected, Compat.shape typ) with
  | Integer bytes, (Int _ | Enum _) -> Option.is_some (Scalars.integer_kind typ) && Layout.size typ = Some bytes
  | Floating kind, Float given -> kind = given
  | Pointer, Ptr _ -> true
  | Pointer_to (Integer 1), Ptr cell when Layout.is_void cell -> true
  | Pointer_to inner, Ptr cell -> (
      match Compat.shape cell with Array (first, _) -> fits inner first | _ -> fits inner cell)
  | (Integer _ | Floating _ | Pointer | Pointer_to _), _ -> false

let rec describe : Formats.expected -> string = function
  | Integer bytes -> Printf.sprintf "an integer of %d bits" (8 * bytes)
  | Floating kind -> "a " ^ Show.with_printer Printer.pp_fkind kind
  | Pointer -> "a pointer"
  | Pointer_to inner -> "a pointer to " ^ describe inner

let check_call (loc, name, args) =
  let compare (position, expected) =
    match Option.map Cil.typeOf (List.nth_opt args position) with
    | Some typ when not (fits expected typ) ->
      Libc_compat.warn loc
        (Printf.sprintf "argument %d of %s has the type %s, where the format asks for %s" (position + 1) name
           (Show.with_printer Printer.pp_typ typ) (describe expected))
    | _ -> ()
  in
  List.iter compare (Formats.expected ~name args)

let check calls =
  let is_formatted (_, name, _) = Option.map fst (Libc_table.named name) = Some Formatted in
  List.iter check_call (List.filter is_formatted calls)
