open Cabs

type reading = Right | Respelt of expression | Refused of C_wording.construct

let is_ascii c = c >= 0L && c < 128L
let is_byte c = c >= 0L && c < 256L

(* Frama-C takes one character as signed whatever the target, and several as an unsigned long. *)
let character ~like = function
  | [ c ] when is_ascii c -> Right
  | all when not (List.for_all is_byte all) -> Refused Character_escape
  | [ c ] -> Respelt C_syntax.(cast [ Tint ] (cast [ Tchar ] (number ~like (Int64.to_string c))))
  | all when all = [] || List.length all > Cil.bytesSizeOfInt IInt -> Refused Character_too_large
  | all ->
    let packed = List.fold_left (fun sum c -> Int64.(logor (shift_left sum 8) c)) 0L all in
    Respelt C_syntax.(cast [ Tint ] (number ~like (Printf.sprintf "0x%Lx" packed)))

(* A literal that is first rounded to a wider format may then be rounded the wrong way. *)
let floating ~like text =
  match Float_rounding.read text with
  (* Frama-C folds one as a [double]. *)
  | Some ({ suffix = "l"; _ } as literal) -> if Acsl_literals.is_exact literal then Right else Refused Float_form
  | None | Some { suffix = "d"; _ } -> Refused Float_form
  | Some literal -> (
      let format : Float_rounding.format = if literal.suffix = "f" then Single else Double in
      let exact = Float_rounding.value literal and nearest = Float_rounding.nearest format in
      let twice = Option.bind (Float_rounding.nearest Double exact) (fun double -> nearest (Q.of_float double)) in
      match nearest exact with
      | None -> Refused Float_too_large
      | Some near when Q.equal exact (Q.of_float near) || ((not literal.is_hex) && twice = Some near) -> Right
      | Some near -> Respelt (C_syntax.make ~like (CONSTANT (CONST_FLOAT (Printf.sprintf "%h%s" near literal.suffix)))))

let integer_form = Str.regexp_case_fold {|\(0x[0-9a-f]+\|0b[01]+\|[0-9]+\)\(u?l?l?\|ll?u\)$|}

(* C90 6.1.3.2 gives [unsigned long] to a decimal constant that fits no [long], and C17 6.4.4.1 [long long]. *)
let decimal_form = Str.regexp_case_fold {|\([1-9][0-9]*\)l?$|}

let is_unsigned_in_c90 text =
  let fits kind = Cil.fitsInInt kind (Z.of_string (Str.matched_group 1 text)) in
  Str.string_match decimal_form text 0 && fits IULong && not (fits ILong)

(* Only one generation has other constants. *)
let read ~like = function
  | CONST_INT text when Build_traits.has C90 && is_unsigned_in_c90 text -> Refused Unsigned_in_c90
  | CONST_INT text -> if Str.string_match integer_form text 0 then Right else Refused Integer_form
  | CONST_FLOAT text -> floating ~like text
  | CONST_CHAR all -> character ~like all
  | CONST_STRING _ -> Right
  (* The lexer hands over the bytes of a UTF-8 character one by one. *)
  | CONST_WCHAR [ _ ] -> Right
  | CONST_WCHAR _ -> Refused Wide_character
  | CONST_WSTRING all ->
    if List.for_all (fun c -> is_ascii c || not (is_byte c)) all then Right else Refused Wide_string
  | other -> Option.fold ~none:Right ~some:(fun what -> Refused (Named what)) (Syntax_compat.constant other)
[@@warning "-11"]
