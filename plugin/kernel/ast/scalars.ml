let rec has_part test typ =
  test typ
  ||
  match Compat.shape typ with
  | Array (cell, _) -> has_part test cell
  | Comp comp -> List.exists (fun (f : Cil_types.fieldinfo) -> has_part test f.ftype) (Layout.members comp)
  | _ -> false

let holds test = has_part (fun typ -> test (Compat.shape typ))
let holds_pointer = holds (function Ptr _ | Opaque -> true | _ -> false)
let holds_float = holds (function Float _ -> true | _ -> false)

let limits (kind : Cil_types.ikind) ~width =
  if kind = IBool then (Z.zero, Z.one)
  else if Cil.isSigned kind then (Cil.min_signed_number width, Cil.max_signed_number width)
  else (Z.zero, Cil.max_unsigned_number width)

let is_bool typ = match Compat.shape typ with Int IBool -> true | _ -> false

let integer_kind typ =
  match Compat.shape typ with Int IBool -> None | Int kind | Enum { ekind = kind; _ } -> Some kind | _ -> None

let is_byte typ = Option.is_some (integer_kind typ) && Layout.size typ = Some 1
let has_flexible_array = has_part (fun typ -> Layout.is_array typ && Layout.size typ = None)
let has_volatile = has_part Layout.is_volatile
