let kept = Per_load.table ()
let dropped : (Cil_types.location * string) list ref = Per_load.cell []

let note (_, definitions) =
  List.iter (function _, Cabs.PRAGMA (_, loc) -> Hashtbl.replace kept (Place.of_loc loc) () | _ -> ()) definitions

let prefix = "#pragma "

let in_unit lines =
  let read (file, line, found) : Preprocessed.line -> _ = function
    | Marker marker -> (marker.file, marker.line, found)
    | Text text when Basics.starts_with ~prefix text ->
      (file, line + 1, (Compat.make_loc ~file ~line, Str.string_after text (String.length prefix)) :: found)
    | Text _ -> (file, line + 1, found)
  in
  let _, _, found = List.fold_left read ("", 1, []) lines in
  List.rev (List.filter (fun (loc, _) -> not (Place.in_libc loc || Hashtbl.mem kept (Place.of_loc loc))) found)

let index () =
  dropped := Basics.unique_by (fun (loc, _) -> Place.of_loc loc) (List.concat (Preprocessed.map_units in_unit))

let refusals functions =
  let refusal (loc, text) : C_refusals.refusal option =
    let is_elsewhere = C_lists.is_local_pragma text && not (List.exists (fun kf -> Funcs.encloses kf loc) functions) in
    if C_lists.is_packing text then Some { loc; text = prefix ^ text; construct = Inner_pack }
    else if C_lists.is_listed_pragma text || is_elsewhere then None
    else Some { loc; text = prefix ^ text; construct = Inner_pragma }
  in
  List.filter_map refusal !dropped
