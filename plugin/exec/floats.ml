let to_bits ~size x =
  let bits = if size = 4 then Z.of_int32 (Int32.bits_of_float x) else Z.of_int64 (Int64.bits_of_float x) in
  Number.of_z (Z.extract bits 0 (8 * size))

let of_bits ~size bits =
  if size = 4 then Int32.float_of_bits (Z.to_int32 (Z.signed_extract bits 0 32))
  else Int64.float_of_bits (Z.to_int64 (Z.signed_extract bits 0 64))

(* On its way to a [float], a long integer is cut to 53 bits of which the last remembers what was lost. *)
let of_integer ~size n =
  let excess = Z.numbits n - 53 and magnitude = Z.abs n in
  if size = 8 || excess <= 0 then to_bits ~size (Z.to_float n)
  else
    let sticky = if Z.sign (Z.extract magnitude 0 excess) = 0 then Z.zero else Z.one in
    let cut = Float.ldexp (Z.to_float (Z.logor (Z.shift_right magnitude excess) sticky)) excess in
    to_bits ~size (if Z.sign n < 0 then -.cut else cut)

let by_cases term compute =
  match Number.cases term with
  | Some ((_, first) :: others) ->
    List.fold_left (fun rest (test, value) -> Number.choose test (compute value) rest) (compute first) others
  | _ -> raise (Datum.Unsupported "floating point that depends on the inputs")

let map ~size term compute = by_cases term (fun bits -> compute (of_bits ~size bits))
let is_finite ~size term = map ~size term (fun x -> Number.of_bool (Float.is_finite x))
