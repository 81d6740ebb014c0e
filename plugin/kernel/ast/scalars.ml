let rec holds test typ =
  match Compat.shape typ with
  | Array (cell, _) -> holds test cell
  | Comp comp ->
    List.exists (fun (f : Cil_types.fieldinfo) -> holds test f.ftype) (Option.value comp.cfields ~default:[])
  | scalar -> test scalar

let holds_pointer = holds (function Ptr _ | Opaque -> true | _ -> false)
let holds_float = holds (function Float _ -> true | _ -> false)

let limits (kind : Cil_types.ikind) ~width =
  if kind = IBool then (Z.zero, Z.one)
  else if Cil.isSigned kind then (Cil.min_signed_number width, Cil.max_signed_number width)
  else (Z.zero, Cil.max_unsigned_number width)

let is_bool typ = match Compat.shape typ with Int IBool -> true | _ -> false
