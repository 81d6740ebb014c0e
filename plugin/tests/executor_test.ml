(* The executor against gcc, on x86-64 and on 32-bit ARM. docs/testing.md has the settings. *)

open Harness

let headers = "/usr/include/csmith"

type target = { name : string; compiler : string; runner : string; machine : (string * Target_machine.t) option }

let arm : Target_machine.t =
  {
    layout =
      {
        char_is_unsigned = true;
        little_endian = true;
        size_t = "unsigned int";
        ptrdiff_t = "int";
        wchar_t = "unsigned int";
        sizeof_long_double = 8;
        alignof_long_double = 8;
        alignof_64_bits = 8;
        alignof_largest = 8;
      };
    short_enums = false;
    wraps = false;
    strict_aliasing = true;
    headers = [];
    wrapper = "#include_next <@>\n";
  }

let targets =
  [
    { name = "x86-64"; compiler = "gcc"; runner = ""; machine = None };
    {
      name = "ARM";
      compiler = "arm-linux-gnueabihf-gcc";
      runner = "qemu-arm -L /usr/arm-linux-gnueabihf";
      machine = Some ("gcc_x86_32", arm);
    };
  ]

type outcome =
  | Same
  | Too_long
  | Undefined
  | Not_loaded
  | Not_followed of string
  | Fault of string
  | Prints of string

let interpret ~expected () =
  let inputs = Given_inputs.create ~preset:Given_inputs.Paths.empty Input_draws.plainest in
  let run = Run_state.create { Run_state.default_settings with is_sealed = true } inputs ~fuel:30_000_000 in
  let pre = Interpreter.entry run (Funcs.find "main") in
  let returned = Interpreter.run { Interpreter.heedless with libc_too = false } pre in
  let status = match returned with Some (Some (Scalar status)) -> Some status.number | _ -> run.exit_status in
  match (List.rev run.breaches, status, run.gaps) with
  | breach :: _, _, _ ->
    Fault (Printf.sprintf "line %d: %s" (Compat.line_of_loc (Stmts.loc breach.stmt)) breach.message)
  | _, None, (_, why) :: _ when returned = None -> Not_followed why
  | _, Some status, _ when not (Number.is_false status) -> Prints "and exits with a failure"
  | _ -> if Buffer.contents run.output = expected then Same else Prints (Buffer.contents run.output)

let within directory command = Sys.command (Printf.sprintf "cd %s && %s" (Filename.quote directory) command) = 0

let compare_on text target =
  Sample.with_directory @@ fun directory ->
  Basics.write_file (Filename.concat directory "a.c") text;
  let builds flags = within directory (Printf.sprintf "%s -w -I%s %s a.c -o a -lm" target.compiler headers flags) in
  let ends ~seconds =
    within directory (Printf.sprintf "sh -c 'ulimit -t %d; %s ./a > output' 2> /dev/null" seconds target.runner)
  in
  check "gcc failed" (builds "");
  if not (ends ~seconds:1) then Too_long
  else
    let expected = Basics.read_file (Filename.concat directory "output") in
    match Sample.ask ?machine:target.machine ~include_path:headers text (interpret ~expected) with
    | Fault _ when builds "-fsanitize=undefined -fno-sanitize-recover=all" && not (ends ~seconds:20) -> Undefined
    | outcome -> outcome
    | exception Refusal.Refused "not loaded" -> Not_loaded

let words = function
  | Same -> "prints the same"
  | Too_long -> "fails, or runs for over a second"
  | Undefined -> "has a fault, as the sanitizer confirms"
  | Not_loaded -> "does not load"
  | Not_followed why -> "is not followed: " ^ why
  | Fault what -> "has a fault at " ^ what
  | Prints text -> "prints " ^ String.escaped text

(* The outcome of each program on each target. It prints those that are not the same. *)
let compare_all programs =
  let of_program (name, text) =
    let text = Lazy.force text in
    let on target =
      let outcome = compare_on text target in
      if outcome <> Same then Printf.printf "%s on %s %s\n%!" name target.name (words outcome);
      outcome
    in
    List.map on targets
  in
  let outcomes = List.map of_program programs in
  let count rank target =
    let same = List.filter (fun of_targets -> List.nth of_targets rank = Same) outcomes in
    Printf.printf "%s: %d of %d programs print the same\n%!" target.name (List.length same) (List.length programs)
  in
  List.iteri count targets;
  List.concat outcomes

let of_csmith seed =
  Sample.with_directory @@ fun directory ->
  check "csmith failed" (within directory (Printf.sprintf "csmith --seed %d --no-argc --max-funcs 5 -o a.c" seed));
  Basics.read_file (Filename.concat directory "a.c")

let csmith_agrees () =
  let seeds = List.init (setting "CSMITH_COUNT" 6) (( + ) (setting "CSMITH_FIRST" 1)) in
  let outcomes = compare_all (List.map (fun seed -> (Printf.sprintf "seed %d" seed, lazy (of_csmith seed))) seeds) in
  let compared = List.filter (fun outcome -> not (List.mem outcome [ Too_long; Undefined; Not_loaded ])) outcomes in
  check "too few programs are compared" (2 * List.length compared > List.length outcomes);
  equal_lists [] (List.map words (List.filter (( <> ) Same) compared))

let programs_agree directory () =
  let names = List.filter (fun name -> Filename.check_suffix name ".c") (Array.to_list (Sys.readdir directory)) in
  let program name = (name, lazy (Basics.read_file (Filename.concat directory name))) in
  let outcomes = compare_all (List.map program (List.sort compare names)) in
  check "no program is compared" (List.mem Same outcomes);
  equal_lists [] (List.filter_map (function Prints _ as outcome -> Some (words outcome) | _ -> None) outcomes)

let tests =
  match Sys.getenv_opt "EXECUTOR_PROGRAMS" with
  | Some directory -> [ test "the programs print what they print with gcc" (programs_agree directory) ]
  | None -> [ test "Csmith's programs print what they print with gcc" csmith_agrees ]
