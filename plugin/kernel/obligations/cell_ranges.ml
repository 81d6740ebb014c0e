open Cil_types

let range cell =
  let within kind =
    let least, most = Scalars.limits kind ~width:(Cil.bitsSizeOfInt kind) in
    let value = Logic_utils.numeric_coerce Linteger cell in
    Logic_const.(pand (prel (Rle, tint least, value), prel (Rle, value, tint most)))
  in
  match (cell.term_node, cell.term_type) with
  | TLval (TMem _, _), Ctype typ when not (Layout.is_volatile typ) -> Option.map within (Scalars.integer_kind typ)
  | _ -> None

let add ~choose kf =
  List.iter (Clause.admit kf (Kernel_function.find_first_stmt kf)) (List.filter_map range (choose kf))
