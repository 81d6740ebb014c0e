let fraction x =
  if Float.is_nan x then "__builtin_nan(\"\")"
  else if Float.abs x = infinity then (if x < 0. then "-" else "") ^ "__builtin_inf()"
  else Printf.sprintf (if float_of_string (Printf.sprintf "%g" x) = x then "%g" else "%.17g") x

let of_pointer pointer =
  match Datum.place pointer with
  | None -> if Number.is_true (Datum.is_null pointer) then Some "NULL" else None
  | Some (block, offset) -> (
      let along name element =
        let index = Z.fdiv offset (Z.of_int (max 1 (Object_type.size element))) in
        Some (if Z.sign index = 0 then name else Printf.sprintf "%s + %s" name (Z.to_string index))
      in
      match (block.origin, Compat.shape block.element) with
      | (Code _ | Opaque | Library), _ -> Some block.name
      | Literal, _ -> along "a string literal" Compat.char_type
      | (Given | Allocated _), _ -> along block.name block.element
      | _, Array (element, _) -> along block.name element
      | _ -> along ("&" ^ block.name) block.element)

let of_term : Acsl_numbers.t -> string option = function
  | Int n -> Option.map Z.to_string (Number.constant n)
  | Float x -> Some (fraction x)
  | Real x -> Some (Q.to_string x)
  | Pointer pointer -> of_pointer pointer
  | Composite _ -> None
