open Logic_ptree

type fault = { text : string; why : string; instead : string }

let matches pattern =
  let pattern = Str.regexp (pattern ^ "$") in
  fun text -> Str.string_match pattern text 0

let is_bare_exponent = matches {|\([0-9]+\)\([eE][0-9]+\)|}
let with_point text = if is_bare_exponent text then Str.replace_matched {|\1.0\2|} text else text

(* The value is [digits * 2^twos * 5^fives]. *)
type real = { is_hex : bool; digits : Z.t; twos : int; fives : int; suffix : string }

let is_decimal_real = matches {|\([0-9]*\)\.?\([0-9]*\)\(e\([-+]?[0-9]+\)\)?\([fdl]?\)|}
let is_hex_real = matches {|0x\([0-9a-f]*\)\.?\([0-9a-f]*\)\(p\([-+]?[0-9]+\)\)\([fdl]?\)|}
let largest_exponent = 20_000

let real_of text =
  let text = String.lowercase_ascii text in
  let is_hex = is_hex_real text in
  if not (is_hex || is_decimal_real text) then None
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
  let power base n = (if n < 0 then Q.inv else Fun.id) (Q.of_bigint (Z.pow (Z.of_int base) (abs n))) in
  Q.mul (Q.of_bigint digits) (Q.mul (power 2 twos) (power 5 fives))

let to_single x = Int32.float_of_bits (Int32.bits_of_float x)

let nearest real =
  let double = Q.to_float (value real) in
  if real.suffix = "f" then to_single double else double

let is_exact real = Q.equal (Q.of_float (nearest real)) (value real)

let decimal_of_hex { digits; twos; _ } =
  if twos >= 0 then Z.to_string (Z.shift_left digits twos) ^ ".0"
  else Printf.sprintf "%s.0e%d" (Z.to_string (Z.mul digits (Z.pow (Z.of_int 5) (-twos)))) twos

let real text =
  let refuse why = Error { text; why; instead = "Write it in decimal, with no suffix." } in
  match real_of text with
  | None -> refuse "this form of real constant is not modelled"
  | Some ({ suffix = ""; _ } as real) ->
    Ok (FloatConstant (if real.is_hex then decimal_of_hex real else with_point text))
  | Some real when not (Float.is_finite (nearest real)) -> refuse "this constant is too large for a float or a double"
  | Some real when (real.is_hex || real.suffix = "l") && not (is_exact real) ->
    refuse "Frama-C may round this constant wrongly"
  | Some ({ is_hex = true; suffix = "l"; _ } as real) -> Ok (FloatConstant (decimal_of_hex real))
  | Some _ -> Ok (FloatConstant text)

let is_double_only text =
  match real_of text with
  | Some real -> (real.suffix <> "" || is_exact real) && to_single (nearest real) <> nearest real
  | None -> false

(* The lexer has replaced the escapes that it knows, and makes several bytes of a long one. *)
let character ~is_wide text =
  let first = if is_wide then 2 else 1 in
  if String.length text <> first + 2 then
    Error
      {
        text = String.escaped text;
        why = "Frama-C misreads a character constant with an unknown escape, a long escape or several characters";
        instead = "Write its value as a number.";
      }
  else
    let code = Char.code text.[first] in
    let value = if is_wide || not (Cil.isSigned IChar) then code else code - 256 in
    Ok (IntConstant (if code < 128 || value < 0 then text else string_of_int value))

let is_integer = matches {|\(0[xX][0-9a-fA-F]+\|0[bB][01]+\|0[0-7]*\|[1-9][0-9]*\)[uUlL]*|}

let integer text =
  if Basics.starts_with ~prefix:"'" text then character ~is_wide:false text
  else if Basics.starts_with ~prefix:"L'" text then character ~is_wide:true text
  else if is_integer text then Ok (IntConstant text)
  else Error { text; why = "this is no integer constant of C"; instead = "Write it in decimal, with no leading 0." }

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
    if Option.is_some (length_of_string text) then Ok plain
    else
      Error
        {
          text = "\"" ^ text ^ "\"";
          why = "Frama-C may misread a numeric or unknown escape in a string of an annotation";
          instead = "State its size or its characters as numbers.";
        }
  | WStringConstant text ->
    Error
      {
        text = "L\"" ^ text ^ "\"";
        why = "Frama-C misreads wide strings in annotations";
        instead = "State its size or its characters as numbers.";
      }
