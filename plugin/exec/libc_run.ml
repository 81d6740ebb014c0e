open Datum

let name =
  Basics.memoised Kernel_function.get_id (fun kf ->
      Str.global_replace (Str.regexp "_va_[0-9]+$") "" (Kernel_function.get_vi kf).vorig_name)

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

(* A true answer may be any number but zero. *)
let of_character (run : Run_state.t) name c =
  Run_state.check run (is_between (-1) 255 c) ~alarm:"domain" (fun () ->
      Printf.sprintf "%s is given %s, which is neither an unsigned char nor EOF" name (Z.to_string (Number.low c)));
  let moved kind by = Number.choose (among (List.assoc kind classes) c) (Number.add c (Number.of_int by)) c in
  match List.assoc_opt name classes with
  | None -> if name = "tolower" then moved "isupper" 32 else moved "islower" (-32)
  | Some ranges when Given_inputs.is_symbolic run.inputs ->
    Number.choose (among ranges c) (Number.input ~low:Z.one ~high:(Z.of_int 32767)) Number.zero
  | Some ranges ->
    Run_state.note_gap run ~where:(among ranges c) ("the number that " ^ name ^ " gives for true");
    among ranges c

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
  [ ("sin", sin); ("cos", cos); ("tan", tan); ("atan", atan); ("exp", exp); ("log", log); ("log10", log10) ]

let math run name ~size args =
  let base = if size = 4 then String.sub name 0 (String.length name - 1) else name in
  let result compute =
    if not (List.mem_assoc base exact_math || base = "fmod") then Run_state.note_gap run ("the rounding of " ^ name);
    let number = compute () in
    Run_state.check run (Floats.is_finite ~size number) ~alarm:"domain" (fun () ->
        name ^ " has no finite result for this argument");
    Some (of_number number)
  and unary f x = Floats.map ~size x.number (fun x -> Floats.to_bits ~size (f x)) in
  match (List.assoc_opt base (exact_math @ rounded_math), base, args) with
  | Some f, _, [ x ] -> result (fun () -> unary f x)
  | _, ("pow" | "fmod"), [ x; y ] ->
    result (fun () ->
        Floats.map ~size x.number (fun x -> unary ((if base = "pow" then Float.pow else Float.rem) x) y))
  | _ -> None

let decimal run ~text typ pointer =
  let step (is_leading, is_going, is_negative, value) (is_inside, c) =
    let is_digit = Number.all [ is_inside; is_going; among [ ('0', '9') ] c ] in
    let is_first test = Number.all [ is_inside; is_leading; test ] in
    let is_space = is_first (among (List.assoc "isspace" classes) c)
    and is_minus = is_first (among [ ('-', '-') ] c) in
    let digit = Number.narrow ~low:Z.zero ~high:(Z.of_int 9) (Number.sub c (Number.of_int 48)) in
    ( is_space,
      Number.any [ is_space; is_minus; is_first (among [ ('+', '+') ] c); is_digit ],
      Number.either is_negative is_minus,
      Number.choose is_digit (Number.add (Number.mul value (Number.of_int 10)) digit) value )
  in
  let start = (Number.one, Number.one, Number.zero, Number.zero) and low, high = Object_type.range typ in
  let _, _, is_negative, size = List.fold_left step start (Libc_memory.characters run ~text pointer) in
  let value = Number.choose is_negative (Number.sub Number.zero size) size in
  Run_state.check run (Number.between ~low ~high value) ~alarm:"domain" (fun () ->
      Lazy.force text ^ " reads a number that does not fit its type");
  Number.narrow ~low ~high value

let byte_type = lazy (Cil.typeOf (Cil.kinteger ~loc:Compat.unknown_loc IUChar 0))

let input_bytes ?(least = 0) run source ~text target ~count =
  let count_now = Z.min (Number.high count) (Z.of_int 4096) in
  let byte index =
    let read () = Run_state.input run ~range:(Z.of_int least, Z.of_int 255) source (Lazy.force byte_type) in
    Option.value (Run_state.under run (Number.less (Number.of_int index) count) read) ~default:null
  in
  if Z.gt (Access.room target) count_now then
    Run_state.require run (Number.at_most count (Number.of_z count_now)) "a long input";
  Libc_memory.fill run ~text target ~count byte

(* A concrete run must be able to give it, so the value is moved into the range and not assumed to lie there. *)
let input_between run source typ low high =
  let value =
    (Run_state.input run ~range:(Number.low low, Z.max (Number.low low) (Number.high high)) source typ).number
  in
  Run_state.check run (Number.at_most low high) ~alarm:"domain" (fun () -> "the interval of this input is empty");
  Run_state.assume run (Number.both (Number.at_most low value) (Number.at_most value high));
  of_number value

let is_stream pointer =
  Number.any
    (List.map (fun (test, { block; _ }) -> Number.both test (Number.of_bool (block.origin = Opaque))) pointer.targets)

let call (run : Run_state.t) ~site ~wanted kf args =
  let name = name kf and typ = Kernel_function.get_return_type kf in
  let text = lazy name and source : Given_inputs.source = Call { callee = kf; site } in
  let between low high = input_between run source typ (Number.of_int low) high in
  let on stream = Run_state.require run (is_stream stream) "a stream other than the standard ones" in
  let printed ?(on_output = true) shown =
    if on_output && run.settings.is_sealed then Buffer.add_string run.output (Option.value shown ~default:"?");
    if wanted then Run_state.note_gap run ("a failure of " ^ name);
    if wanted && shown = None then raise (Unsupported ("the result of " ^ name));
    Some (of_int (Option.fold ~none:0 ~some:String.length shown))
  and render format arguments = Libc_format.render run ~text format arguments in
  let into target ~limit format arguments =
    match render format arguments with
    | None -> raise (Unsupported (name ^ " of values that depend on the inputs"))
    | Some shown ->
      let whole = Number.of_int (String.length shown + 1) in
      let count =
        Option.fold ~none:whole ~some:(fun limit -> Number.choose (Number.less limit whole) limit whole) limit
      in
      let byte index =
        choose (Number.less (Number.of_int (index + 1)) count) (of_int (Char.code (shown ^ "\000").[index])) null
      in
      Libc_memory.fill run ~text target ~count byte;
      Some (of_int (String.length shown))
  and literal format = start (C_run.string_literal format) in
  let is_output stream = match place stream with Some ({ name = "stdout"; _ }, _) -> true | _ -> false in
  let has prefix = Basics.starts_with ~prefix name in
  match (name, args) with
  | _ when List.exists (fun (v : Cil_types.varinfo) -> v.vname = "__va_params") (Kernel_function.get_formals kf) ->
    None
  | ("exit" | "_exit" | "_Exit" | "abort" | "quick_exit"), _ ->
    if run.settings.leaks && name <> "abort" then Leaks.report run;
    raise Run_state.Ended
  | "__FC_assert", [ test; _; _; shown ] ->
    Run_state.check run (Number.nonzero test.number) ~alarm:"assert" (fun () ->
        Printf.sprintf "`assert(%s)` fails" (Libc_memory.text_at run ~text shown));
    Some null
  | ("abs" | "labs" | "llabs"), [ { number; _ } ] ->
    let low, high = Object_type.range typ in
    Run_state.check run
      (Number.less (Number.of_z low) number)
      ~alarm:"domain"
      (fun () -> name ^ " is given the least value of its type");
    Some
      (of_number
         (Number.narrow ~low ~high
            (Number.choose (Number.less number Number.zero) (Number.sub Number.zero number) number)))
  | _, [ c ] when List.mem_assoc name classes || name = "tolower" || name = "toupper" ->
    Some (of_number (of_character run name c.number))
  | ("atoi" | "atol" | "atoll"), [ pointer ] -> Some (of_number (decimal run ~text typ pointer))
  | "printf", format :: arguments -> printed (render format arguments)
  | "puts", [ line ] -> printed (render (literal "%s\n") [ line ])
  | "putchar", [ c ] -> printed (render (literal "%c") [ c ])
  | "fprintf", stream :: format :: arguments ->
    on stream;
    printed ~on_output:(is_output stream) (render format arguments)
  | ("fputs" | "fputc" | "putc"), [ shown; stream ] ->
    on stream;
    printed ~on_output:(is_output stream) (render (literal (if name = "fputs" then "%s" else "%c")) [ shown ])
  | "fflush", [ stream ] when Number.is_true (Number.either (is_null stream) (is_stream stream)) -> printed (Some "")
  | "sprintf", target :: format :: arguments -> into target ~limit:None format arguments
  | "snprintf", target :: limit :: format :: arguments -> into target ~limit:(Some limit.number) format arguments
  | "srand", _ -> Some null
  | _ when has "Frama_C_show_each" || has "Frama_C_dump_each" -> Some null
  | "rand", [] ->
    Run_state.note_gap run "a RAND_MAX above 32767";
    Some (between 0 (Number.of_int 32767))
  | "getchar", [] -> Some (between (-1) (Number.of_int 255))
  | ("getc" | "fgetc"), [ stream ] ->
    on stream;
    Some (between (-1) (Number.of_int 255))
  | "read", [ _; target; { number = most; _ } ] ->
    Access.check run ~text ~writing:true target ~size:most;
    let got = between (-1) most in
    input_bytes run source ~text target
      ~count:(Number.choose (Number.less got.number Number.zero) Number.zero got.number);
    Some got
  | "fgets", [ target; { number = size; _ }; stream ] ->
    on stream;
    Run_state.note_gap run "the end of a stream, and null characters in it";
    Run_state.require run (Number.less Number.one size) "fgets of no character";
    Access.check run ~text ~writing:true target ~size;
    let count = (input_between run source Compat.int_type Number.one (Number.sub size Number.one)).number in
    input_bytes run source ~least:11 ~text target ~count;
    Libc_memory.fill run ~text (shift target count) ~count:Number.one (fun _ -> null);
    Some target
  | "Frama_C_make_unknown", [ target; { number = count; _ } ] ->
    input_bytes run source ~text target ~count;
    Some null
  | ("Frama_C_nondet" | "Frama_C_nondet_ptr"), [ a; b ] ->
    Some
      (choose
         (Run_state.input run ~range:(Z.zero, Z.one)
            (Other (name ^ "'s choice of its first argument"))
            Compat.int_type)
         .number
         a b)
  | _, [ low; high ] when has "Frama_C_" && Basics.contains ~part:"interval" name -> (
      match Object_type.of_typ typ with
      | Floating _ as shape ->
        let value = Run_state.input run source typ in
        let at_most a b = Operations.binary run ~text Le shape a.number b.number in
        Some (choose (at_most value low) low (choose (at_most high value) high value))
      | _ -> Some (input_between run source typ low.number high.number))
  | _ -> (
      match (Libc_memory.call run ~site name args, Object_type.of_typ typ) with
      | None, Floating size -> math run name ~size args
      | found, _ -> found)

let by_convention run ~site kf args =
  let name = name kf and typ = Kernel_function.get_return_type kf in
  match (Input_functions.role kf, args) with
  | Some Any_value, _ -> Some (Run_state.input run (Call { callee = kf; site }) typ)
  | Some Assumption, [ test ] ->
    Run_state.assume run (Number.not_ (is_null test));
    Some null
  | Some Failure, _ ->
    Run_state.check run Number.zero ~alarm:"assert" (fun () -> name ^ " is called");
    Some null
  | _ -> None
