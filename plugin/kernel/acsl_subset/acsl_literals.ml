open Logic_ptree

let refuse text construct = Error { Acsl_wording.text; construct }

let matches pattern =
  let pattern = Str.regexp (pattern ^ "$") in
  fun text -> Str.string_match pattern text 0

let is_bare_exponent = matches {|\([0-9]+\)\([eE][0-9]+\)|}
let with_point text = if is_bare_exponent text then Str.replace_matched {|\1.0\2|} text else text

let to_single x = Int32.float_of_bits (Int32.bits_of_float x)

let nearest (real : Float_rounding.literal) =
  let double = Q.to_float (Float_rounding.value real) in
  if real.suffix = "f" then to_single double else double

let is_exact real = Q.equal (Q.of_float (nearest real)) (Float_rounding.value real)

let decimal_of_hex { Float_rounding.digits; twos; _ } =
  if twos >= 0 then Z.to_string (Z.shift_left digits twos) ^ ".0"
  else Printf.sprintf "%s.0e%d" (Z.to_string (Z.mul digits (Z.pow (Z.of_int 5) (-twos)))) twos

let real text =
  match Float_rounding.read text with
  | None -> refuse text Real_form
  | Some ({ suffix = ""; _ } as real) ->
    Ok (FloatConstant (if real.is_hex then decimal_of_hex real else with_point text))
  | Some real when not (Float.is_finite (nearest real)) -> refuse text Real_too_large
  | Some real when (real.is_hex || real.suffix = "l") && not (is_exact real) -> refuse text Inexact_real
  | Some ({ is_hex = true; suffix = "l"; _ } as real) -> Ok (FloatConstant (decimal_of_hex real))
  | Some _ -> Ok (FloatConstant text)

let is_double_only text =
  match Float_rounding.read text with
  | Some real -> (real.suffix <> "" || is_exact real) && to_single (nearest real) <> nearest real
  | None -> false

(* The lexer has replaced the escapes that it knows, and makes several bytes of a long one. *)
let character ~is_wide text =
  let first = if is_wide then 2 else 1 in
  if String.length text <> first + 2 then refuse (String.escaped text) Character_form
  else
    let code = Char.code text.[first] in
    let value = if is_wide || not (Cil.isSigned IChar) then code else code - 256 in
    Ok (IntConstant (if code < 128 || value < 0 then text else string_of_int value))

let is_integer = matches {|\(0[xX][0-9a-fA-F]+\|0[bB][01]+\|0[0-7]*\|[1-9][0-9]*\)[uUlL]*|}

let integer text =
  if Basics.starts_with ~prefix:"'" text then character ~is_wide:false text
  else if Basics.starts_with ~prefix:"L'" text then character ~is_wide:true text
  else if is_integer text then Ok (IntConstant text)
  else refuse text Integer_form

(* The parser joins adjacent strings before it reads their escapes, so two digits may belong to two strings. *)
let length_of_string text =
  let is_among characters i = i < String.length text && String.contains characters text.[i] in
  let octal = is_among "01234567" in
  let rec count length i =
    if i >= String.length text then Some length
    else if text.[i] <> '\\' then count (length + 1) (i + 1)
    else if is_among "'\"?\\abfnrtv" (i + 1) || (octal (i + 1) && not (octal (i + 2))) then count (length + 1) (i + 2)
    else None
  in
  count 0 0

let string_size text = 1 + Option.get (length_of_string text)

let constant = function
  | IntConstant text -> integer text
  | FloatConstant text -> real text
  | StringConstant text as plain ->
    if Option.is_some (length_of_string text) then Ok plain else refuse ("\"" ^ text ^ "\"") String_escape
  | WStringConstant text -> refuse ("L\"" ^ text ^ "\"") Wide_string
