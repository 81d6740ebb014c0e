open Datum

let no_such_file = 2
let newline = 10
let input_error = 5
let minus_one = Number.of_int (-1)

let formatted run ~text target ~limit format arguments =
  let sources = ref [] in
  match
    Libc_format.render ~on_string:(fun bytes -> sources := bytes :: !sources) ~is_read:true run ~text format arguments
  with
  | None -> raise (Unsupported (Lazy.force text ^ " of values that depend on the inputs"))
  | Some shown ->
    let whole = Number.of_int (String.length shown + 1) and ended = shown ^ "\000" in
    let count =
      Option.fold ~none:whole ~some:(fun limit -> Number.choose (Number.less limit whole) limit whole) limit
    in
    let byte index = choose (Number.less (Number.of_int (index + 1)) count) (of_int (Char.code ended.[index])) null in
    List.iter (Libc_memory.check_apart run ~text (target, count)) !sources;
    Option.iter (fun count -> Libc_memory.expect_room run ~writing:true target ~count) limit;
    Libc_memory.fill run ~text target ~count byte;
    of_int (String.length shown)

(* C11 7.21.7.1p3: a stream that has met its end gives no more. One that had an error might. *)
let unless_at_end run stream ~nothing most =
  let is_at_end = Number.nonzero (Stream_state.get run stream At_end) in
  Run_state.note_gap run ~where:is_at_end "a read after one that failed";
  Number.choose is_at_end nothing most

let next_character run source stream =
  let pushed = Stream_state.get run stream Pushed in
  let again () =
    Stream_state.set run stream Pushed Number.zero;
    Number.sub pushed Number.one
  and read () =
    let { number; _ } =
      Libc_inputs.between run source Compat.int_type minus_one
        (unless_at_end run stream ~nothing:minus_one (Number.of_int 255))
    in
    Stream_state.set run ~only:(Number.equal number minus_one) stream At_end Number.one;
    number
  and has_one = Number.nonzero pushed in
  of_number (Run_state.branch run [ (has_one, again); (Number.not_ has_one, read) ] ~merge:Number.choose)

let check_nothing_pushed run stream =
  Run_state.require run (Number.equal (Stream_state.get run stream Pushed) Number.zero) "a line or a flush after ungetc"

(* A length of 0 stands for the end of the stream. *)
let next_line run source ~text target ~most stream =
  check_nothing_pushed run stream;
  Run_state.note_gap run "the control characters in a line";
  let most_now = unless_at_end run stream ~nothing:Number.zero most in
  let count = (Libc_inputs.between run source Compat.int_type Number.zero most_now).number in
  let read () =
    let last = shift target (Number.sub count Number.one) in
    Libc_inputs.bytes ~range:(newline + 1, 255) run source ~text target ~count:(Number.sub count Number.one);
    Libc_inputs.bytes ~range:(newline, 255) run source ~text last ~count:Number.one;
    Libc_memory.fill run ~text (shift target count) ~count:Number.one (fun _ -> null);
    Number.equal (Access.load run (Run_state.store run) last ~size:1).scalar.number (Number.of_int newline)
  in
  let cases = [ (Number.nonzero count, read); (Number.equal count Number.zero, fun () -> Number.zero) ] in
  let is_whole = Number.either (Run_state.branch run cases ~merge:Number.choose) (Number.equal count most) in
  Stream_state.set run ~only:(Number.not_ is_whole) stream At_end Number.one;
  choose (Number.nonzero count) target null

let open_file run ~site ~text strings =
  List.iter (fun string -> ignore (Libc_memory.length run ~text string)) strings;
  let line = Compat.line_of_loc site in
  let fails = Libc_inputs.flag run (Printf.sprintf "whether fopen fails at line %d" line) in
  let stream = Stream_state.create run ~name:(Printf.sprintf "the stream from line %d" line) in
  Libc_state.set_errno run ~where:fails no_such_file;
  choose fails null (start stream)

let close run stream =
  let destroy store (test, { block; _ }) = Store.destroy store ~only:test block in
  Run_state.set_store run (List.fold_left destroy (Run_state.store run) stream.targets)

let on_streams (run : Run_state.t) ~site ~wanted kf name args =
  let text = lazy name and typ = Kernel_function.get_return_type kf in
  let source : Given_inputs.source = Call { callee = kf; site } in
  let standard name = start (Stream_state.standard run name)
  and literal format = start (C_run.string_literal format) in
  let on stream work =
    Stream_state.check run ~text stream;
    Some (work ())
  and succeeds result =
    if wanted then Run_state.note_gap run ("a failure of " ^ name);
    result
  in
  let print ?result stream format arguments =
    on stream @@ fun () ->
    let shown = Libc_format.render ~is_read:wanted run ~text format arguments in
    if run.settings.is_sealed && Datum.same stream (standard "stdout") then
      Buffer.add_string run.output (Option.value shown ~default:"?");
    match (result, shown) with
    | Some result, _ -> succeeds result
    | None, None when wanted -> raise (Unsupported ("the result of " ^ name))
    | None, _ -> succeeds (of_int (Option.fold ~none:0 ~some:String.length shown))
  and as_byte c = of_number (Number.wrap ~signed:false ~bits:8 c.number) in
  let scan stream format targets =
    on stream @@ fun () ->
    check_nothing_pushed run stream;
    let result = Libc_scan.of_stream run ~text ~site format targets in
    Run_state.assume run (Number.at_most result.number (unless_at_end run stream ~nothing:minus_one result.number));
    Stream_state.set run ~only:(Number.equal result.number minus_one) stream At_end Number.one;
    result
  and rewound stream =
    on stream @@ fun () ->
    List.iter (fun field -> Stream_state.set run stream field Number.zero) [ At_end; Pushed ];
    succeeds null
  in
  match (name, args) with
  | "printf", format :: arguments -> print (standard "stdout") format arguments
  | "fprintf", stream :: format :: arguments -> print stream format arguments
  | "puts", [ line ] -> print (standard "stdout") (literal "%s\n") [ line ]
  | "fputs", [ line; stream ] -> print stream (literal "%s") [ line ]
  | "putchar", [ c ] -> print ~result:(as_byte c) (standard "stdout") (literal "%c") [ c ]
  | ("fputc" | "putc"), [ c; stream ] -> print ~result:(as_byte c) stream (literal "%c") [ c ]
  | "perror", [ prefix ] ->
    Stream_state.check run ~text (standard "stderr");
    ignore (Run_state.under run (Number.not_ (is_null prefix)) (fun () -> Libc_memory.length run ~text prefix));
    Some null
  | "fwrite", [ data; size; count; stream ] ->
    on stream @@ fun () ->
    let bytes = Number.mul size.number count.number in
    Libc_memory.check run ~text ~writing:false data ~count:bytes;
    if run.settings.is_sealed && Datum.same stream (standard "stdout") then raise (Unsupported "the output of fwrite");
    succeeds (choose (Number.nonzero size.number) count null)
  | "write", [ _; data; count ] ->
    Libc_memory.check run ~text ~writing:false data ~count:count.number;
    Some (succeeds count)
  | "fflush", [ stream ] ->
    Run_state.when_ run (Number.not_ (is_null stream)) (fun () ->
        Stream_state.check run ~text stream;
        check_nothing_pushed run stream);
    Some (succeeds null)
  | ("fopen" | "fread" | "fgets" | "gets" | "scanf" | "fscanf" | "getc" | "fgetc" | "getchar" | "read"), _
    when run.settings.is_sealed ->
    None
  | "fopen", [ _; _ ] -> Some (open_file run ~site ~text args)
  | "fclose", [ stream ] ->
    on stream (fun () ->
        close run stream;
        succeeds null)
  | "getchar", [] -> on (standard "stdin") (fun () -> next_character run source (standard "stdin"))
  | ("getc" | "fgetc"), [ stream ] -> on stream (fun () -> next_character run source stream)
  | "ungetc", [ c; stream ] ->
    on stream @@ fun () ->
    let is_character = Number.not_ (Number.equal c.number minus_one) in
    check_nothing_pushed run stream;
    Stream_state.set run ~only:is_character stream Pushed (Number.add (as_byte c).number Number.one);
    Stream_state.set run ~only:is_character stream At_end Number.zero;
    choose is_character (as_byte c) c
  | "fgets", [ target; { number = size; _ }; stream ] ->
    on stream @@ fun () ->
    Run_state.require run (Number.less Number.one size) "fgets of no character";
    Libc_memory.check run ~text ~writing:true target ~count:size;
    next_line run source ~text target ~most:(Number.sub size Number.one) stream
  | "gets", [ target ] ->
    Some (next_line run source ~text target ~most:(Number.of_z (Access.room target)) (standard "stdin"))
  | "fread", [ target; { number = size; _ }; { number = most; _ }; stream ] ->
    on stream @@ fun () ->
    check_nothing_pushed run stream;
    Run_state.require run (Number.nonzero size) "fread of no bytes";
    Libc_memory.check run ~text ~writing:true target ~count:(Number.mul size most);
    let got = Libc_inputs.between run source typ Number.zero (unless_at_end run stream ~nothing:Number.zero most) in
    let is_short = Number.less got.number most in
    Run_state.note_gap run ~where:(Number.both is_short (Number.less Number.one size)) "a part of an element";
    Libc_inputs.bytes run source ~text target ~count:(Number.mul size got.number);
    Stream_state.set run ~only:is_short stream At_end Number.one;
    got
  | "read", [ _; target; { number = most; _ } ] ->
    Libc_memory.check run ~text ~writing:true target ~count:most;
    let got = Libc_inputs.between run source typ minus_one most in
    Libc_state.set_errno run ~where:(Number.equal got.number minus_one) input_error;
    Libc_inputs.bytes run source ~text target
      ~count:(Number.choose (Number.less got.number Number.zero) Number.zero got.number);
    Some got
  | "scanf", format :: targets -> scan (standard "stdin") format targets
  | "fscanf", stream :: format :: targets -> scan stream format targets
  | ("feof" | "ferror"), [ stream ] ->
    on stream @@ fun () ->
    Run_state.note_gap run "an error of a stream";
    if name = "feof" then of_number (Stream_state.get run stream At_end) else null
  | ("rewind" | "clearerr" | "fseek"), stream :: _ ->
    Run_state.note_gap run "the position in a stream";
    rewound stream
  | "ftell", [ stream ] ->
    Run_state.note_gap run "the position in a stream";
    on stream (fun () -> Libc_inputs.between run source typ minus_one (Number.of_int 65535))
  | ("remove" | "rename"), names ->
    List.iter (fun string -> ignore (Libc_memory.length run ~text string)) names;
    Some (succeeds null)
  | _ -> None

let call (run : Run_state.t) ~site ~wanted kf name args =
  let text = lazy name in
  match (name, args) with
  | "sprintf", target :: format :: arguments -> Some (formatted run ~text target ~limit:None format arguments)
  | "snprintf", target :: limit :: format :: arguments ->
    Some (formatted run ~text target ~limit:(Some limit.number) format arguments)
  | "sscanf", string :: format :: targets -> Some (Libc_scan.of_string run ~text string format targets)
  | _ ->
    let result = on_streams run ~site ~wanted kf name args in
    if Option.is_some result then run.library_calls <- run.library_calls + 1;
    result
