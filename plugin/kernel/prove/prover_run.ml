type answer = Valid | Model | Unknown | Out_of_steps | Out_of_time | Failed of string
type limits = { steps : int; cpu_seconds : int; seed : int }
type t = { pid : int; output : Unix.file_descr; text : Buffer.t; file : string; watch : Watch.t; limits : limits }

let has_seed (prover : Why3_bridge.prover) = prover.name = "Z3"

(* A prover's own time limit may read the clock, so a command that needs one gets a day. *)
let own_limit = 86_400

let command (prover : Why3_bridge.prover) limits ~file =
  let template = Option.value prover.config.command_steps ~default:prover.config.command in
  let expand word =
    match Str.matched_string word with
    | "%f" -> file
    | "%S" -> string_of_int limits.steps
    | "%t" | "%.t" -> string_of_int own_limit
    | "%T" -> string_of_int (1000 * own_limit)
    | "%m" -> string_of_int (Heap_limit.megabytes ())
    | "%%" -> "%"
    | other -> other
  in
  let seed = if has_seed prover && limits.seed > 0 then [ "smt.random_seed=" ^ string_of_int limits.seed ] else [] in
  List.map (Str.global_substitute (Str.regexp {|%\.?.|}) expand) (Why3.Cmdline.cmdline_split template) @ seed

let files_made = ref 0

let start prover limits ~input ~extension =
  incr files_made;
  let file =
    Filename.concat (Filename.get_temp_dir_name ())
      (Printf.sprintf "goal-%d-%d%s" (Unix.getpid ()) !files_made extension)
  in
  Basics.write_file file input;
  let limit =
    Printf.sprintf {|ulimit -c 0; ulimit -t %d; ulimit -d %d 2>/dev/null; exec "$@"|} limits.cpu_seconds
      (1024 * Heap_limit.megabytes ())
  in
  let argv = Array.of_list ("sh" :: "-c" :: limit :: "sh" :: command prover limits ~file) in
  let output, sink = Unix.pipe ~cloexec:true () in
  let pid = Unix.create_process "/bin/sh" argv Unix.stdin sink sink in
  Unix.close sink;
  (* The kernel's limit is for each process. This wider one ends a wrapper script that starts one after another. *)
  let watch = Watch.start ~seconds:(10. +. (10. *. float limits.cpu_seconds)) pid in
  { pid; output; text = Buffer.create 256; file; watch; limits }

let descriptor run = run.output
let output run = Buffer.contents run.text
let alt_ergo_verdict = Str.regexp {|\(; \)?File ".*", line [0-9]+, characters [-0-9]+: ?\(Valid\|I don't know\)|}

(* Only the first answer counts, and an error before it voids it. *)
let interpret { steps; _ } output status =
  let verdict line : (answer, No_answer.t) result option =
    match String.trim line with
    | "unsat" -> Some (Ok Valid)
    | "sat" -> Some (Ok Model)
    | "unknown" -> Some (Error Gave_up)
    | line when Basics.starts_with ~prefix:"(error" line -> Some (Error (Failed line))
    | line when Str.string_match alt_ergo_verdict line 0 ->
      Some (if Str.matched_group 2 line = "Valid" then Ok Valid else Error Gave_up)
    | _ -> None
  in
  let without_answer said =
    match No_answer.explain ~steps ~said output status with
    | Gave_up -> Unknown
    | Out_of_steps -> Out_of_steps
    | Out_of_time -> Out_of_time
    | Failed why -> Failed why
  in
  match List.find_map verdict (String.split_on_char '\n' output) with
  | Some (Ok answer) -> answer
  | Some (Error said) -> without_answer (Some said)
  | None -> without_answer None

let hung = Failed (Watch.explain Hung)
let is_repeatable = function Valid | Model | Unknown | Out_of_steps -> true | Out_of_time | Failed _ -> false

let finish run =
  Unix.close run.output;
  let _, status = Basics.restarting (fun () -> Unix.waitpid [] run.pid) in
  (try Sys.remove run.file with Sys_error _ -> ());
  interpret run.limits (output run) status

let chunk = Bytes.create 8192

let attend run ~ready =
  if ready then (
    match Basics.restarting (fun () -> Unix.read run.output chunk 0 (Bytes.length chunk)) with
    | 0 -> Some (finish run)
    | count ->
      if Buffer.length run.text < 1_000_000 then Buffer.add_subbytes run.text chunk 0 count;
      None)
  else
    match Watch.look run.watch with
    | None -> None
    | Some alarm ->
      Process_tree.kill_descendants run.pid;
      Unix.kill run.pid Sys.sigkill;
      let answer = finish run in
      Some (if alarm = Hung && answer = Out_of_time then hung else answer)
