open Datum

let name =
  Basics.memoised Kernel_function.get_id (fun kf ->
      Str.global_replace (Str.regexp "_va_[0-9]+$") "" (Kernel_function.get_vi kf).vorig_name)

let lent run ~name ~length =
  let made = block ~name ~element:Compat.char_type ~alignment:1 Library (Fixed (lazy Offsets.empty)) ~length in
  Run_state.set_store run (Store.create (Run_state.store run) made);
  made

(* C11 7.24.6.2p4: the next call may replace the text. *)
let error_text run ~text =
  let last = Libc_state.cell run "strerror" and words = "Unknown error" in
  let destroy store (test, { block; _ }) = Store.destroy store ~only:test block in
  Run_state.note_gap run "the texts of strerror";
  Run_state.set_store run (List.fold_left destroy (Run_state.store run) (Libc_state.get run last).targets);
  let count = Number.of_int (String.length words) in
  let made = lent run ~name:"the text that strerror gave" ~length:(Number.add count Number.one) in
  Libc_memory.fill run ~text (start made) ~count (fun k -> of_int (Char.code words.[k]));
  made.writable <- false;
  Libc_state.set run last (start made);
  start made

let longest_variable = 300

let environment_variable run ~text name =
  Run_state.note_gap run "longer values of an environment variable";
  Libc_state.once run ("getenv " ^ name) @@ fun () ->
  let source what : Given_inputs.source = Other (Printf.sprintf "the %s of $%s" what name) in
  let { number = length; _ } =
    Libc_inputs.between run (source "length (or -1)") Compat.int_type (Number.of_int (-1))
      (Number.of_int longest_variable)
  in
  let count = Number.choose (Number.less length Number.zero) Number.zero length in
  let made = lent run ~name:("the value of $" ^ name) ~length:(Number.add count Number.one) in
  Libc_inputs.bytes ~range:(1, 255) run (source "bytes") ~text (start made) ~count;
  made.writable <- false;
  choose (Number.less length Number.zero) null (start made)

let of_environment (run : Run_state.t) ~site kf name args =
  let text = lazy name and typ = Kernel_function.get_return_type kf in
  let source : Given_inputs.source = Call { callee = kf; site } and has prefix = Basics.starts_with ~prefix name in
  let up_to most ~left_out =
    Run_state.note_gap run left_out;
    Libc_inputs.between run source typ Number.zero (Number.of_z (Z.min (Z.of_int most) (snd (Object_type.range typ))))
  in
  match (name, args) with
  | ("exit" | "_exit" | "_Exit" | "abort" | "quick_exit"), _ ->
    if run.settings.leaks && name <> "abort" then Leaks.report run;
    (* A frame is compared only when its function returns. *)
    if name <> "abort" && List.exists (fun (frame : Run_state.frame) -> Funcs.has_assigns frame.kf) run.stack then
      Run_state.note_gap run "the frame of a function that exits";
    run.exit_status <- Option.map (fun status -> status.number) (List.nth_opt args 0);
    raise Run_state.Ended
  | "__FC_assert", [ test; _; _; shown ] ->
    Run_state.check run (Number.nonzero test.number) ~alarm:(Other "assert") (fun () ->
        Printf.sprintf "`assert(%s)` fails" (Libc_memory.text_at run ~text shown));
    Some null
  | "srand", _ ->
    run.library_calls <- run.library_calls + 1;
    Some null
  | _ when has "Frama_C_show_each" || has "Frama_C_dump_each" -> Some null
  | "rand", [] ->
    run.library_calls <- run.library_calls + 1;
    Some (up_to 0x7fffffff ~left_out:"another RAND_MAX than that of glibc and newlib")
  | "__builtin_unreachable", [] ->
    Run_state.check run Number.zero ~alarm:(Other "assert") (fun () -> name ^ " is reached");
    Some null
  | "syslog", _ :: format :: arguments ->
    run.library_calls <- run.library_calls + 1;
    ignore (Libc_format.render ~is_read:false run ~text format arguments);
    Some null
  | ("time" | "clock"), cell ->
    let now = up_to 0x7fffffff ~left_out:"other times" in
    let put cell () = Libc_memory.put run ~text cell ~size:(Object_type.size typ) now in
    List.iter (fun cell -> Run_state.when_ run (Number.not_ (is_null cell)) (put cell)) cell;
    Some now
  | ("sleep" | "usleep"), [ _ ] ->
    Run_state.note_gap run "signals";
    Some null
  | "strerror", [ _ ] -> Some (error_text run ~text)
  | "getenv", [ variable ] -> Some (environment_variable run ~text (Libc_memory.text_at run ~text variable))
  | "Frama_C_make_unknown", [ target; { number = count; _ } ] ->
    Libc_inputs.bytes run source ~text target ~count;
    Some null
  | ("Frama_C_nondet" | "Frama_C_nondet_ptr"), [ a; b ] ->
    Some (choose (Libc_inputs.flag run (name ^ "'s choice of its first argument")) a b)
  | _, [ low; high ] when has "Frama_C_" && Basics.contains ~part:"interval" name -> (
      match Object_type.of_typ typ with
      | Floating _ as shape ->
        let value = Run_state.input run source typ in
        let at_most a b = Operations.binary run ~text Le shape a.number b.number in
        Some (choose (at_most low value) (choose (at_most high value) high value) low)
      | _ -> Some (Libc_inputs.between run source typ low.number high.number))
  | _ -> None

(* C11 7.24.1p2. With a length that is not 0, the access has failed already. *)
let check_not_null (run : Run_state.t) name args =
  let check { Libc_table.clauses; _ } parameter pointer =
    if List.exists (Basics.starts_with ~prefix:("requires not_null_" ^ parameter ^ ":")) clauses then begin
      let is_set = Number.not_ (is_null pointer) in
      (* A precondition that calls no bytes valid is not meant to let a null pointer in. *)
      if Given_inputs.has_null run.inputs then Run_state.require run is_set "a null pointer to no bytes";
      Run_state.check run is_set ~alarm:Mem_access (fun () ->
          name ^ " is given a null pointer, which C forbids even with a length of 0")
    end
  in
  match Libc_table.named name with
  | Some (Fixed, contract) when List.compare_lengths contract.parameters args = 0 ->
    List.iter2 (check contract) contract.parameters args
  | _ -> ()

let sets_errno kf =
  let frame = Walk.all (List.map Walk.term (Option.value (Frame.written kf) ~default:[])) in
  List.exists (fun (v : Cil_types.varinfo) -> v.vname = "__fc_errno") (Walk.logic_variables frame)

let call (run : Run_state.t) ~site ~wanted kf args =
  if Libc_contracts.tracks_errno () && sets_errno kf then run.library_calls <- run.library_calls + 1;
  let name = name kf and is_list (v : Cil_types.varinfo) = v.vname = "__va_params" in
  let families =
    [
      Libc_memory.call run;
      Libc_heap.call run ~site;
      of_environment run ~site kf;
      Libc_streams.call run ~site ~wanted kf;
    ]
  in
  if List.exists is_list (Kernel_function.get_formals kf) then None
  else
    match List.find_map (fun family -> family name args) families with
    | Some result ->
      check_not_null run name args;
      Some (Scalar result)
    | None -> Libc_numbers.call run kf name args

(* Frama-C writes the contract of each call of a variadic function. *)
let is_declared_as_libc =
  Basics.memoised Kernel_function.get_id @@ fun kf ->
  Libc_table.has (name kf)
  && ((Compat.written_spec kf).spec_behavior == [] || name kf <> (Kernel_function.get_vi kf).vorig_name)

let by_name run ~site ~wanted kf args =
  let name = name kf and typ = Kernel_function.get_return_type kf in
  match (Input_functions.role kf, args) with
  | Some Any_value, _ -> Some (Scalar (Run_state.input run (Call { callee = kf; site }) typ))
  | Some Assumption, [ test ] ->
    Run_state.assume run (Number.not_ (is_null test));
    Some (Scalar null)
  | Some Failure, _ ->
    Run_state.check run Number.zero ~alarm:(Other "assert") (fun () -> name ^ " is called");
    Some (Scalar null)
  | _ when is_declared_as_libc kf ->
    (* C11 7.1.4p2: a program may declare a function of libc itself. *)
    Run_state.note_gap run ("another " ^ name ^ " than libc's");
    call run ~site ~wanted kf args
  | _ -> None
