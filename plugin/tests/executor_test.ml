(* The executor against gcc, on programs that Csmith makes. CSMITH_FIRST and CSMITH_COUNT choose the seeds. *)

open Harness

let headers = "/usr/include/csmith"

(* What the program prints, or why the run did not reach its end. *)
let interpret () =
  let inputs = Given_inputs.create ~preset:Given_inputs.Paths.empty Input_draws.plainest in
  let run = Run_state.create { Run_state.default_settings with is_sealed = true } inputs ~fuel:30_000_000 in
  let pre = Interpreter.entry run (Funcs.find "main") in
  match (Interpreter.run { Interpreter.heedless with libc_too = false } pre, run.breaches, run.gaps) with
  | _, breach :: _, _ ->
    Error (Printf.sprintf "line %d: %s" (Compat.line_of_loc (Stmts.loc breach.stmt)) breach.message)
  | None, _, (_, why) :: _ -> Error ("not followed: " ^ why)
  | _ -> Ok (Buffer.contents run.output)

let shell command = Sys.command command = 0

(* [None] for a program that runs too long for an interpreter. *)
let compiled directory seed =
  let within command = shell (Printf.sprintf "cd %s && %s" (Filename.quote directory) command) in
  check "csmith failed" (within (Printf.sprintf "csmith --seed %d --no-argc --max-funcs 5 -o a.c" seed));
  check "gcc failed" (within (Printf.sprintf "gcc -w -I%s a.c -o a" headers));
  let read name = Basics.read_file (Filename.concat directory name) in
  if within "(ulimit -t 1; exec ./a > output) 2> /dev/null" then Some (read "a.c", read "output") else None

let agrees_with_gcc () =
  let first = setting "CSMITH_FIRST" 1 and count = setting "CSMITH_COUNT" 6 in
  let interpreted seed (text, expected) =
    try Some (seed, expected, Sample.ask ~include_path:headers text interpret)
    with Refusal.Refused "not loaded" -> None
  in
  let compare seed =
    Option.bind (Sample.with_directory (fun directory -> compiled directory seed)) (interpreted seed)
  in
  let compared = List.filter_map compare (List.init count (( + ) first)) in
  let difference (seed, expected, found) =
    if found = Ok expected then None
    else Some (Printf.sprintf "seed %d: %s" seed (Result.fold ~ok:(( ^ ) "it prints ") ~error:Fun.id found))
  in
  Printf.printf "Csmith: %d of %d programs load, and end within a second\n%!" (List.length compared) count;
  check "too few programs are compared" (2 * List.length compared > count);
  equal_lists [] (List.filter_map difference compared)

let tests = [ test "Csmith's programs print what they print with gcc" agrees_with_gcc ]
