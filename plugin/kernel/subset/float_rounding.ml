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

type literal = { is_hex : bool; digits : Z.t; twos : int; fives : int; suffix : string }

let decimal = Str.regexp {|\([0-9]*\)\.?\([0-9]*\)\(e\([-+]?[0-9]+\)\)?\([fdl]?\)$|}
let hexadecimal = Str.regexp {|0x\([0-9a-f]*\)\.?\([0-9a-f]*\)\(p\([-+]?[0-9]+\)\)\([fdl]?\)$|}
let largest_exponent = 20_000

let read text =
  let text = String.lowercase_ascii text in
  let is_hex = Str.string_match hexadecimal text 0 in
  if not (is_hex || Str.string_match decimal text 0) then None
  else
    let group n = try Str.matched_group n text with Not_found -> "" in
    let digits = Z.of_string_base (if is_hex then 16 else 10) ("0" ^ group 1 ^ group 2) in
    let places = String.length (group 2) and suffix = group 5 in
    match if group 4 = "" then Some 0 else int_of_string_opt (group 4) with
    | Some exponent when abs exponent <= largest_exponent ->
      if is_hex then Some { is_hex; digits; twos = exponent - (4 * places); fives = 0; suffix }
      else Some { is_hex; digits; twos = exponent - places; fives = exponent - places; suffix }
    | _ -> None

let value { digits; twos; fives; _ } =
  let power = Q.of_bigint (Z.pow (Z.of_int 5) (abs fives)) in
  scaled ((if fives < 0 then Q.div else Q.mul) (Q.of_bigint digits) power) twos
