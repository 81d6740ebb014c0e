open Datum

let conversion = Str.regexp {|%\([-+ #0]*\)\(\*\|[0-9]*\)\(\.\(\*\|[0-9]*\)\)?\([hljzt]*\)\(.\)|}

let bits_of = function
  | "hh" -> 8
  | "h" -> 16
  | "" -> Cil.bitsSizeOfInt IInt
  | "l" -> Cil.bitsSizeOfInt ILong
  | "z" | "t" -> 8 * Object_type.pointer_size ()
  | _ -> 64

let padded ~flags ~width ?(zeros = false) prefix digits =
  let fill c = String.make (max 0 (abs width - String.length prefix - String.length digits)) c in
  if String.contains flags '-' || width < 0 then prefix ^ digits ^ fill ' '
  else if zeros && String.contains flags '0' then prefix ^ fill '0' ^ digits
  else fill ' ' ^ prefix ^ digits

let sign ~flags is_negative =
  if is_negative then "-"
  else if String.contains flags '+' then "+"
  else if String.contains flags ' ' then " "
  else ""

let integer ~flags ~width ~precision ~bits letter n =
  let is_signed = letter = "d" || letter = "i" and is_marked = String.contains flags '#' in
  let n = (if is_signed then Z.signed_extract else Z.extract) n 0 bits in
  let digits =
    if precision = Some 0 && Z.sign n = 0 then ""
    else Z.format (if is_signed || letter = "u" then "%d" else "%" ^ letter) (Z.abs n)
  in
  let digits = String.make (max 0 (Option.value precision ~default:0 - String.length digits)) '0' ^ digits in
  let prefix =
    if is_signed then sign ~flags (Z.sign n < 0)
    else if is_marked && letter = "o" then if Basics.starts_with ~prefix:"0" digits then "" else "0"
    else if is_marked && Z.sign n <> 0 && letter <> "u" then "0" ^ letter
    else ""
  in
  padded ~flags ~width ~zeros:(precision = None) prefix digits

let fraction ~flags ~width ~precision letter x =
  let format = Scanf.format_from_string (Printf.sprintf "%%.%d%s" (Option.value precision ~default:6) letter) "%f" in
  padded ~flags ~width ~zeros:true (sign ~flags (Float.sign_bit x)) (Printf.sprintf format (Float.abs x))

let render ?(on_string = ignore) ~is_read run ~text pointer arguments =
  let format = Libc_memory.text_at run ~text pointer in
  on_string (pointer, Number.of_int (String.length format + 1));
  let rest = ref arguments and is_known = ref true in
  let next () =
    match !rest with
    | [] -> raise (Unsupported "a format with too few arguments")
    | first :: others ->
      rest := others;
      first
  and exactly number =
    if Option.is_none (Number.constant number) then is_known := false;
    Number.low number
  in
  let amount = function
    | "*" -> (
        match Number.constant (next ()).number with
        | Some n -> Z.to_int n
        | None -> raise (Unsupported "a width that depends on the inputs"))
    | digits -> Option.value (int_of_string_opt digits) ~default:0
  in
  let convert whole =
    let group n = try Some (Str.matched_group n whole) with Not_found -> None in
    let part n = Option.get (group n) in
    let flags = part 1 and width = part 2 and precision = group 4 and length = part 5 and letter = part 6 in
    let bits = bits_of length in
    let width = amount width in
    let precision =
      Option.bind precision (fun digits -> match amount digits with n when n < 0 -> None | n -> Some n)
    in
    let character code = String.make 1 (Char.chr (Z.to_int (Z.extract (exactly code) 0 8))) in
    match (letter, length = "") with
    | "%", _ -> "%"
    | ("d" | "i" | "u" | "x" | "X" | "o"), _ ->
      integer ~flags ~width ~precision ~bits letter (exactly (next ()).number)
    | ("f" | "e" | "E" | "g" | "G"), _ ->
      if String.contains flags '#' then is_known := false;
      if is_read then Run_state.note_gap run "the digits of a floating-point number";
      fraction ~flags ~width ~precision letter (Floats.of_bits ~size:8 (exactly (next ()).number))
    | "c", true -> padded ~flags ~width "" (character (next ()).number)
    | "s", true ->
      let string = next () in
      Run_state.check run (Number.not_ (is_null string)) ~alarm:Mem_access (fun () -> "`%s` is given a null pointer");
      let found = Libc_memory.characters run ~text ?limit:(Option.map Number.of_int precision) string in
      on_string (string, Number.of_int (min (List.length found + 1) (Option.value precision ~default:max_int)));
      padded ~flags ~width ""
        (String.concat "" (List.map (fun (is_inside, code) -> character (Number.mul is_inside code)) found))
    | "p", _ ->
      ignore (next ());
      is_known := false;
      ""
    | _ -> raise (Unsupported ("the conversion %" ^ letter))
  in
  let rendered = Str.global_substitute conversion convert format in
  if !is_known then Some rendered else None
