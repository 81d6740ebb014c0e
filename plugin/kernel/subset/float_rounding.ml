type format = Single | Double

let scaled q exponent = if exponent >= 0 then Q.mul_2exp q exponent else Q.div_2exp q (-exponent)

let nearest_integer q =
  let below = Z.fdiv (Q.num q) (Q.den q) in
  let side = Q.compare (Q.sub q (Q.of_bigint below)) (Q.of_ints 1 2) in
  if side > 0 || (side = 0 && Z.is_odd below) then Z.succ below else below

let nearest format q =
  let precision, least, limit = match format with Single -> (24, -149, 128) | Double -> (53, -1074, 1024) in
  let size = Q.abs q in
  let estimate = Z.numbits (Q.num size) - Z.numbits (Q.den size) in
  let magnitude = if Q.geq size (scaled Q.one estimate) then estimate + 1 else estimate in
  let last_place = max least (magnitude - precision) in
  if not (Q.is_real q) then None
  else
    let units = nearest_integer (scaled q (-last_place)) in
    if Z.numbits units + last_place > limit then None else Some (Float.ldexp (Z.to_float units) last_place)

let decimal = Str.regexp {|\([0-9]*\)\.?\([0-9]*\)\(e\+?\(-?[0-9]+\)\)?$|}
let hexadecimal = Str.regexp {|0x\([0-9a-f]*\)\.?\([0-9a-f]*\)\(p\+?\(-?[0-9]+\)\)$|}

let of_literal text =
  let text = String.lowercase_ascii text in
  let power base n = if n >= 0 then Q.of_bigint (Z.pow base n) else Q.make Z.one (Z.pow base (-n)) in
  let read ~digits ~scale =
    let group n = try Str.matched_group n text with Not_found -> "0" in
    let whole = Q.of_bigint (Z.of_string_base digits ("0" ^ group 1 ^ group 2)) in
    match int_of_string_opt (group 4) with
    | Some exponent when abs exponent <= 20000 ->
      Some
        (Q.mul (Q.mul whole (power (Z.of_int digits) (-String.length (group 2)))) (power (Z.of_int scale) exponent))
    | _ -> None
  in
  if Str.string_match hexadecimal text 0 then read ~digits:16 ~scale:2
  else if Str.string_match decimal text 0 then read ~digits:10 ~scale:10
  else None
