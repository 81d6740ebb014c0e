open Cabs

type reading = Right | Respelt of expression | Refused of string

let is_ascii c = c >= 0L && c < 128L
let is_byte c = c >= 0L && c < 256L

(* Frama-C takes one character as signed whatever the target, and several as an unsigned long. *)
let character ~like = function
  | [ c ] when is_ascii c -> Right
  | all when not (List.for_all is_byte all) -> Refused "a character escape that does not fit a char"
  | [ c ] -> Respelt C_syntax.(cast [ Tint ] (cast [ Tchar ] (number ~like (Int64.to_string c))))
  | all when all = [] || List.length all > Cil.bytesSizeOfInt IInt ->
    Refused "a character constant that does not fit an int"
  | all ->
    let packed = List.fold_left (fun sum c -> Int64.(logor (shift_left sum 8) c)) 0L all in
    Respelt C_syntax.(cast [ Tint ] (number ~like (Printf.sprintf "0x%Lx" packed)))

(* A literal that is first rounded to a wider format may then be rounded the wrong way. *)
let floating ~like text =
  let last = String.length text - 1 in
  let is_hexadecimal = String.exists (fun c -> c = 'x' || c = 'X') text in
  let rounded format digits suffix =
    match Option.map (fun q -> (q, Float_rounding.nearest format q)) (Float_rounding.of_literal digits) with
    | None -> Refused "this form of floating constant"
    | Some (_, None) -> Refused "a floating constant that is too large for its type"
    | Some (exact, Some near) ->
      let twice =
        Option.bind (Float_rounding.nearest Double exact) (fun d -> Float_rounding.nearest format (Q.of_float d))
      in
      if Q.equal exact (Q.of_float near) || ((not is_hexadecimal) && twice = Some near) then Right
      else Respelt (C_syntax.make ~like (CONSTANT (CONST_FLOAT (Printf.sprintf "%h%s" near suffix))))
  in
  match text.[last] with
  | 'l' | 'L' -> Right
  | 'f' | 'F' -> rounded Single (String.sub text 0 last) "f"
  | _ -> rounded Double text ""

let integer_form = Str.regexp_case_fold {|\(0x[0-9a-f]+\|0b[01]+\|[0-9]+\)\(u?l?l?\|ll?u\)$|}

(* C90 6.1.3.2 gives [unsigned long] to a decimal constant that fits no [long], and C17 6.4.4.1 [long long]. *)
let decimal_form = Str.regexp_case_fold {|\([1-9][0-9]*\)l?$|}

let is_unsigned_in_c90 text =
  let fits kind = Cil.fitsInInt kind (Z.of_string (Str.matched_group 1 text)) in
  Str.string_match decimal_form text 0 && fits IULong && not (fits ILong)

(* Only one generation has other constants. *)
let read ~like = function
  | CONST_INT text when Build_traits.has C90 && is_unsigned_in_c90 text ->
    Refused "a decimal constant with no suffix U that C90 makes unsigned"
  | CONST_INT text -> if Str.string_match integer_form text 0 then Right else Refused "this form of integer constant"
  | CONST_FLOAT text -> floating ~like text
  | CONST_CHAR all -> character ~like all
  | CONST_STRING _ -> Right
  (* The lexer hands over the bytes of a UTF-8 character one by one. *)
  | CONST_WCHAR [ _ ] -> Right
  | CONST_WCHAR _ -> Refused "a wide character constant outside ASCII"
  | CONST_WSTRING all ->
    if List.for_all (fun c -> is_ascii c || not (is_byte c)) all then Right
    else Refused "a wide string outside ASCII"
  | other -> Option.fold ~none:Right ~some:(fun what -> Refused what) (Syntax_compat.constant other)
[@@warning "-11"]
