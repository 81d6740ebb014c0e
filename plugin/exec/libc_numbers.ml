open Datum

let is_between low high = Number.between ~low:(Z.of_int low) ~high:(Z.of_int high)
let among ranges c = Number.any (List.map (fun (low, high) -> is_between (Char.code low) (Char.code high) c) ranges)

let classes =
  let digit = [ ('0', '9') ] and lower = [ ('a', 'z') ] and upper = [ ('A', 'Z') ] in
  [
    ("isdigit", digit);
    ("islower", lower);
    ("isupper", upper);
    ("isalpha", lower @ upper);
    ("isalnum", digit @ lower @ upper);
    ("isxdigit", [ ('a', 'f'); ('A', 'F') ] @ digit);
    ("isspace", [ ('\t', '\r'); (' ', ' ') ]);
    ("isblank", [ ('\t', '\t'); (' ', ' ') ]);
    ("isprint", [ (' ', '~') ]);
    ("isgraph", [ ('!', '~') ]);
    ("iscntrl", [ ('\000', '\031'); ('\127', '\127') ]);
    ("ispunct", [ ('!', '/'); (':', '@'); ('[', '`'); ('{', '~') ]);
  ]

let glibc_answers = List.combine (List.map fst classes) [ 2048; 512; 256; 1024; 8; 4096; 8192; 1; 16384; 32768; 2; 4 ]

(* A true answer may be any number but zero. *)
let of_character (run : Run_state.t) name c =
  Run_state.check run (is_between (-1) 255 c) ~alarm:(Other "domain") (fun () ->
      Printf.sprintf "%s is given %s, which is neither an unsigned char nor EOF" name (Z.to_string (Number.low c)));
  let moved kind by = Number.choose (among (List.assoc kind classes) c) (Number.add c (Number.of_int by)) c in
  match List.assoc_opt name classes with
  | None -> if name = "tolower" then moved "isupper" 32 else moved "islower" (-32)
  | Some ranges when Given_inputs.is_symbolic run.inputs ->
    let low, high = Scalars.limits IInt ~width:(Cil.bitsSizeOfInt IInt) in
    let any = Number.input ~low ~high in
    Number.choose (among ranges c) (Number.choose (Number.nonzero any) any Number.one) Number.zero
  | Some ranges ->
    Run_state.note_gap run ~where:(among ranges c) ("the number that " ^ name ^ " gives for true");
    Number.mul (among ranges c) (Number.of_int (List.assoc name glibc_answers))

(* Those that IEEE 754 fixes to the last bit, and those that it does not. *)
let exact_math =
  [
    ("sqrt", sqrt);
    ("fabs", Float.abs);
    ("floor", floor);
    ("ceil", ceil);
    ("trunc", Float.trunc);
    ("round", Float.round);
  ]

let rounded_math =
  [
    ("sin", sin);
    ("cos", cos);
    ("tan", tan);
    ("asin", asin);
    ("acos", acos);
    ("atan", atan);
    ("exp", exp);
    ("log", log);
    ("log2", fun x -> log x /. log 2.);
    ("log10", log10);
  ]

let exact_pairs = [ ("fmod", Float.rem); ("fmin", Float.min_num); ("fmax", Float.max_num) ]
let rounded_pairs = [ ("pow", Float.pow); ("atan2", Float.atan2) ]

let math run name ~size args =
  let base = if size = 4 then String.sub name 0 (String.length name - 1) else name in
  let result compute =
    if not (List.mem_assoc base exact_math || base = "fmod") then Run_state.note_gap run ("the rounding of " ^ name);
    let number = compute () in
    Run_state.check run (Floats.is_finite ~size number) ~alarm:(Other "domain") (fun () ->
        name ^ " has no finite result for this argument");
    Some (of_number number)
  and unary f x = Floats.map ~size x.number (fun x -> Floats.to_bits ~size (f x)) in
  match
    (List.assoc_opt base (exact_math @ rounded_math), List.assoc_opt base (exact_pairs @ rounded_pairs), args)
  with
  | Some f, _, [ x ] -> result (fun () -> unary f x)
  | _, Some f, [ x; y ] -> result (fun () -> Floats.map ~size x.number (fun x -> unary (f x) y))
  | _ -> None

let is_space = among (List.assoc "isspace" classes)

(* 36 for a character that is no digit. *)
let digit_value c =
  let from (first, last) value rest =
    let low = Z.of_int value and high = Z.of_int (value + Char.code last - Char.code first) in
    Number.choose
      (among [ (first, last) ] c)
      (Number.narrow ~low ~high (Number.add c (Number.of_int (value - Char.code first))))
      rest
  in
  from ('0', '9') 0 (from ('a', 'z') 10 (from ('A', 'Z') 10 (Number.of_int 36)))

type reading = {
  is_leading : Number.t;
  is_going : Number.t;
  is_negative : Number.t;
  size : Number.t;
  used : Number.t;
}

let hexadecimal = Str.regexp "[ \t-\r]*[-+]?0[xX][0-9a-fA-F]"
let octal = Str.regexp "[ \t-\r]*[-+]?0"

(* C11 7.22.1.4: the value, and how many characters it takes. Its size stops growing beyond that of any type. *)
let read_integer ~base characters =
  let text = lazy (Libc_memory.known_text characters) and most = Z.shift_left Z.one 65 in
  let starts_as prefix = Str.string_match prefix (Lazy.force text) 0 in
  let marker = if (base = 0 || base = 16) && starts_as hexadecimal then Str.match_end () - 2 else -1 in
  let base = if marker >= 0 then 16 else if base <> 0 then base else if starts_as octal then 8 else 10 in
  let step (so_far, index) (is_inside, c) =
    let digit = digit_value c and is_first test = Number.all [ is_inside; so_far.is_leading; test ] in
    let is_digit = Number.all [ is_inside; so_far.is_going; Number.less digit (Number.of_int base) ] in
    let is_leading = is_first (is_space c) and is_minus = is_first (among [ ('-', '-') ] c) in
    let grown = Number.add (Number.mul so_far.size (Number.of_int base)) digit and limit = Number.of_z most in
    let grown = Number.narrow ~low:Z.zero ~high:most (Number.choose (Number.less grown limit) grown limit) in
    let next =
      {
        is_leading;
        is_going = Number.any [ is_leading; is_minus; is_first (among [ ('+', '+') ] c); is_digit ];
        is_negative = Number.either so_far.is_negative is_minus;
        size = Number.choose is_digit grown so_far.size;
        used = Number.choose is_digit (Number.of_int (index + 1)) so_far.used;
      }
    in
    ((if index = marker then so_far else next), index + 1)
  in
  let zero = Number.zero and one = Number.one in
  let start = { is_leading = one; is_going = one; is_negative = zero; size = zero; used = zero } in
  let { is_negative; size; used; _ }, _ = List.fold_left step (start, 0) characters in
  (Number.choose is_negative (Number.sub zero size) size, used)

let decimal_fraction = Str.regexp "[ \t-\r]*\\([-+]?\\([0-9]+\\.?[0-9]*\\|\\.[0-9]+\\)\\([eE][-+]?[0-9]+\\)?\\)"
let other_fraction = Str.regexp_case_fold "[ \t-\r]*[-+]?\\(0x\\|inf\\|nan\\)"

let read_fraction text =
  if Str.string_match other_fraction text 0 then raise (Unsupported "a hexadecimal or special floating-point text");
  if Str.string_match decimal_fraction text 0 then (float_of_string (Str.matched_group 1 text), Str.match_end ())
  else (0., 0)

let out_of_range = 34

let set_end run ~text cell pointer ~used =
  Run_state.when_ run
    (Number.not_ (is_null cell))
    (fun () -> Libc_memory.put run ~text cell ~size:(Object_type.pointer_size ()) (shift pointer used))

let to_integer run ~text typ pointer ~cell ~base =
  let base = match Number.constant base with Some base -> Z.to_int base | None -> -1 in
  if base < 0 || base = 1 || base > 36 then raise (Unsupported ("this base of " ^ Lazy.force text));
  let value, used = read_integer ~base (Libc_memory.characters run ~text pointer) in
  let low, high = Object_type.range typ in
  let is_signed = Z.sign low < 0 in
  let fits = Number.between ~low:(if is_signed then low else Z.neg high) ~high value in
  let nearest =
    Number.choose
      (Number.both (Number.of_bool is_signed) (Number.less value Number.zero))
      (Number.of_z low) (Number.of_z high)
  in
  set_end run ~text cell pointer ~used;
  Libc_state.set_errno run ~where:(Number.not_ fits) out_of_range;
  Number.choose fits (Number.wrap ~signed:is_signed ~bits:(8 * Object_type.size typ) value) nearest

let swap_bytes ~size n =
  let byte k = Number.wrap ~signed:false ~bits:8 (Number.shift_right n (Number.of_int (8 * k))) in
  List.fold_left
    (fun sum k -> Number.add (Number.mul sum (Number.of_int 256)) (byte k))
    Number.zero (List.init size Fun.id)

let count_bits run name ~bits n =
  let is_set k = Number.nonzero (Number.logand n (Number.of_z (Z.shift_left Z.one k)))
  and all = List.init bits Fun.id in
  let first_set order =
    Run_state.check run (Number.nonzero n) ~alarm:(Other "domain") (fun () -> name ^ " is given 0");
    List.fold_right (fun k -> Number.choose (is_set (order k)) (Number.of_int k)) all Number.zero
  in
  if Basics.contains ~part:"popcount" name then List.fold_left Number.add Number.zero (List.map is_set all)
  else first_set (if Basics.contains ~part:"ctz" name then Fun.id else fun k -> bits - 1 - k)

let divide run ~text typ a b =
  match Compat.shape typ with
  | Comp { cfields = Some fields; _ } ->
    let of_field (field : Cil_types.fieldinfo) =
      let op : Cil_types.binop = if field.fname = "quot" then Div else Mod in
      let scalar = of_number (Operations.binary run ~text op (Object_type.of_typ field.ftype) a.number b.number) in
      (fst (Object_type.member field), { size = Object_type.size field.ftype; scalar })
    in
    Some (Aggregate (List.map of_field fields))
  | _ -> None

let checked_arithmetic run kf name ~text (a : scalar) (b : scalar) target =
  let has part = Basics.contains ~part name
  and typ = Object_type.target (List.nth (Kernel_function.get_formals kf) 2).vtype in
  let exact = (if has "add" then Number.add else if has "sub" then Number.sub else Number.mul) a.number b.number in
  let low, high = Object_type.range typ and size = Object_type.size typ in
  Libc_memory.put run ~text target ~size (of_number (Number.wrap ~signed:(Z.sign low < 0) ~bits:(8 * size) exact));
  Number.not_ (Number.between ~low ~high exact)

let typed_overflow = Str.regexp "__builtin_[su]\\(add\\|sub\\|mul\\)l*_overflow$"
let bit_counter = Str.regexp "__builtin_\\(clz\\|ctz\\|popcount\\)l*$"

let call run kf name args =
  let text = lazy name and typ = Kernel_function.get_return_type kf and number n = Some (Scalar (of_number n)) in
  match (name, args, Object_type.of_typ typ) with
  | ("abs" | "labs" | "llabs" | "imaxabs"), [ { number = n; _ } ], _ ->
    let low, high = Object_type.range typ in
    Run_state.check run
      (Number.less (Number.of_z low) n)
      ~alarm:(Other "domain")
      (fun () -> name ^ " is given the least value of its type");
    number (Number.narrow ~low ~high (Number.choose (Number.less n Number.zero) (Number.sub Number.zero n) n))
  | ("div" | "ldiv" | "lldiv" | "imaxdiv"), [ a; b ], _ -> divide run ~text typ a b
  | _, [ c ], _ when List.mem_assoc name classes || name = "tolower" || name = "toupper" ->
    number (of_character run name c.number)
  | ("atoi" | "atol" | "atoll"), [ pointer ], _ ->
    let value, _ = read_integer ~base:10 (Libc_memory.characters run ~text pointer)
    and low, high = Object_type.range typ in
    Run_state.check run (Number.between ~low ~high value) ~alarm:(Other "domain") (fun () ->
        name ^ " reads a number that does not fit its type");
    number (Number.narrow ~low ~high value)
  | ("strtol" | "strtoll" | "strtoul" | "strtoull" | "strtoimax" | "strtoumax"), [ pointer; cell; base ], _ ->
    number (to_integer run ~text typ pointer ~cell ~base:base.number)
  | ("atof" | "strtod" | "strtof"), pointer :: cell, Floating size ->
    let value, used = read_fraction (Libc_memory.text_at run ~text pointer) in
    Run_state.note_gap run ("the rounding of " ^ name);
    List.iter (fun cell -> set_end run ~text cell pointer ~used:(Number.of_int used)) cell;
    number (Floats.to_bits ~size value)
  | ("htons" | "ntohs" | "htonl" | "ntohl"), [ n ], _ when not (Object_type.is_little_endian ()) -> number n.number
  | ( ("htons" | "ntohs" | "htonl" | "ntohl" | "__builtin_bswap16" | "__builtin_bswap32" | "__builtin_bswap64"),
      [ n ],
      _ ) ->
    number (swap_bytes ~size:(Object_type.size typ) n.number)
  | "__builtin_expect", [ value; _ ], _ -> number value.number
  | _, [ a; b; target ], _ when Str.string_match typed_overflow name 0 ->
    number (checked_arithmetic run kf name ~text a b target)
  | _, [ n ], _ when Str.string_match bit_counter name 0 ->
    number
      (count_bits run name ~bits:(8 * Object_type.size (List.hd (Kernel_function.get_formals kf)).vtype) n.number)
  | _, _, Floating size -> Option.map (fun result -> Scalar result) (math run name ~size args)
  | _ -> None
