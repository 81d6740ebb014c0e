type t = { input : out_channel; output : in_channel; mutable lines : string list  (** the last is not whole yet *) }

exception Aborted of Watch.alarm

let start (prover : Why3_bridge.prover) =
  let program = List.hd (Why3.Cmdline.cmdline_split prover.config.command) in
  let output, input = Unix.open_process_args program [| program; "-smt2"; "-in" |] in
  { input; output; lines = [ "" ] }

let pid z3 = Unix.process_pid (z3.output, z3.input)
let descriptor z3 = Unix.descr_of_in_channel z3.output
let send z3 commands = output_string z3.input commands

(* Nearly every answer comes within this time, and so costs no look at the process. *)
let unwatched = 0.05

let await z3 ~seconds =
  let is_ready pause = Worker.wait_readable [ descriptor z3 ] pause <> [] in
  let rec follow watch =
    if not (is_ready (Watch.pause watch)) then
      match Watch.look watch with Some alarm -> raise (Aborted alarm) | None -> follow watch
  in
  if not (is_ready unwatched) then follow (Watch.start ~seconds (pid z3))

let chunk = Bytes.create 4096

let rec read_line z3 ~seconds =
  match z3.lines with
  | line :: (_ :: _ as rest) ->
    z3.lines <- rest;
    line
  | unfinished ->
    flush z3.input;
    await z3 ~seconds;
    (* Not through the channel, whose buffer would hide lines from [await]. *)
    let count = Basics.restarting (fun () -> Unix.read (descriptor z3) chunk 0 (Bytes.length chunk)) in
    if count = 0 then raise End_of_file;
    z3.lines <- String.split_on_char '\n' (String.concat "" unfinished ^ Bytes.sub_string chunk 0 count);
    read_line z3 ~seconds

let kill z3 =
  Process_tree.kill_descendants (pid z3);
  Unix.kill (pid z3) Sys.sigkill;
  close_out_noerr z3.input;
  ignore (Unix.close_process (z3.output, z3.input))
