type 'a t = { pid : int; leader : bool; link : Frames.reader }
type 'a message = Part of string | Finished of ('a, string) result | Parent_is_cold

exception Cold

(* The way to the parent, and what it sent ahead; none in the loaded process. *)
let parent : Frames.reader option ref = ref None
let requests = Queue.create ()
let private_descriptors = ref []
let keep_private fd = private_descriptors := fd :: !private_descriptors

(* A worker that has given its result is not waited for: tearing down its
   memory takes longer than most requests. *)
let leaving = ref []
let memory_cap = Heap_limit.megabytes
let descriptor worker = Frames.descriptor worker.link

let is_leader = ref false

(* Ends this worker and all that it started. Only a leader may kill its process group: any other worker shares that
   with the rest of the request, which goes on without it. *)
let give_up () =
  if !is_leader then Unix.kill 0 Sys.sigkill else Process_tree.kill_descendants (Unix.getpid ());
  Unix._exit 1

(* Both ends are forks of one process, so they agree on every type. *)
let tell (message : _ message) =
  match !parent with
  | None -> ()
  | Some link -> (
      try Frames.write (Frames.descriptor link) (Marshal.to_string message []) with Unix.Unix_error _ -> give_up ())

let emit part = tell (Part part)

let explain = function
  | Refusal.Refused text | Failure text | Sys_error text | Compat.Ill_typed text -> text
  | Log.AbortError _ | Log.AbortFatal _ -> Diagnostics.last_error ()
  | Log.FeatureRequest (_, _, text) -> "Frama-C does not support this: " ^ text
  | Unix.Unix_error (error, call, _) -> call ^ ": " ^ Unix.error_message error
  | Cold -> "the provers are not set up yet"
  | other -> Printexc.to_string other

let watch_memory () =
  Heap_limit.when_passed (fun why ->
      tell (Finished (Error why));
      Unix._exit 1)

(* Forks draw the same temporary names, so each has a directory of its own. *)
let directory_of pid = Filename.concat (Filename.get_temp_dir_name ()) (string_of_int pid)

let make_directory () =
  let directory = directory_of (Unix.getpid ()) in
  match Unix.mkdir directory 0o700 with
  | () -> Filename.set_temp_dir_name directory
  | exception Unix.Unix_error _ -> ()

let remove_directory pid =
  Basics.empty_directory (directory_of pid);
  try Unix.rmdir (directory_of pid) with Unix.Unix_error _ -> ()

let become_worker ~leader link body =
  if leader then ignore (Unix.setsid ());
  is_leader := leader;
  make_directory ();
  List.iter Unix.close !private_descriptors;
  private_descriptors := [ link ];
  Queue.clear requests;
  leaving := [];
  parent := Some (Frames.reader link);
  if not leader then begin
    Heap_limit.collect_late ();
    watch_memory ()
  end;
  (try tell (Finished (Ok (body ()))) with
   | Cold -> tell Parent_is_cold
   | failure -> tell (Finished (Error (explain failure))));
  Unix._exit 0

let spawn ?(leader = false) body =
  let ours, theirs = Unix.socketpair ~cloexec:true Unix.PF_UNIX Unix.SOCK_STREAM 0 in
  flush_all ();
  keep_private ours;
  match Unix.fork () with
  | 0 -> become_worker ~leader theirs body
  | pid ->
    Unix.close theirs;
    { pid; leader; link = Frames.reader ours }

let spawn_brief body =
  Heap_limit.collect_before_fork ();
  spawn ~leader:true body

let reap_leaving () =
  let left, gone = List.partition (fun pid -> fst (Unix.waitpid [ Unix.WNOHANG ] pid) = 0) !leaving in
  leaving := left;
  List.iter remove_directory gone

let resume worker = try Unix.kill (-worker.pid) Sys.sigcont with Unix.Unix_error _ -> ()

let release worker =
  let signal pid = try Unix.kill pid Sys.sigkill with Unix.Unix_error _ -> () in
  signal worker.pid;
  if worker.leader then signal (-worker.pid);
  let fd = descriptor worker in
  private_descriptors := List.filter (( <> ) fd) !private_descriptors;
  Unix.close fd

let kill worker =
  release worker;
  leaving := worker.pid :: !leaving

let watch ?seconds worker = Watch.start ?seconds worker.pid

let abort worker =
  (* Stopped, it starts no other process, and does not report the death of those that it has. *)
  (try Unix.kill worker.pid Sys.sigstop with Unix.Unix_error _ -> ());
  Process_tree.kill_descendants worker.pid;
  kill worker

let died worker =
  release worker;
  let _, status = Basics.restarting (fun () -> Unix.waitpid [] worker.pid) in
  remove_directory worker.pid;
  match status with
  | Unix.WEXITED code -> Printf.sprintf "the analysis process exited with status %d" code
  | Unix.WSIGNALED signal | Unix.WSTOPPED signal ->
    "the analysis process was killed by " ^ Signal_names.describe signal

let receive (worker : 'a t) =
  let decode frame =
    let message : 'a message = Marshal.from_string frame 0 in
    (match message with Part _ -> () | Finished _ | Parent_is_cold -> kill worker);
    message
  in
  match Frames.read worker.link with
  | None -> [ Finished (Error (died worker)) ]
  | Some frames -> List.map decode frames

let send worker request = Frames.write (descriptor worker) request

let wait_readable descriptors seconds =
  reap_leaving ();
  let seconds = if !leaving <> [] && (seconds < 0. || seconds > 0.05) then 0.05 else seconds in
  let lifeline = List.map Frames.descriptor (Option.to_list !parent) in
  let ready, _, _ = Basics.restarting (fun () -> Unix.select (lifeline @ descriptors) [] [] seconds) in
  (match !parent with
   | Some link when List.mem (Frames.descriptor link) ready -> (
       match Frames.read link with
       | None -> give_up ()
       | Some frames -> List.iter (fun frame -> Queue.add frame requests) frames)
   | _ -> ());
  List.filter (fun fd -> List.mem fd descriptors) ready

let rec next_request () =
  match Queue.take_opt requests with
  | Some frame -> frame
  | None ->
    ignore (wait_readable [] (-1.));
    next_request ()

let while_parent_lives work =
  let parent_pid = Unix.getppid () in
  let every seconds = ignore (Unix.setitimer Unix.ITIMER_REAL { it_interval = seconds; it_value = seconds }) in
  Sys.set_signal Sys.sigalrm (Sys.Signal_handle (fun _ -> if Unix.getppid () <> parent_pid then give_up ()));
  watch_memory ();
  every 0.5;
  Fun.protect ~finally:(fun () -> every 0.) work

let await worker =
  let watch = watch worker in
  let rec follow = function
    | Finished outcome :: _ -> outcome
    | Parent_is_cold :: _ -> raise Cold
    | Part part :: rest ->
      emit part;
      follow rest
    | [] when wait_readable [ descriptor worker ] (Watch.pause watch) <> [] -> follow (receive worker)
    | [] -> (
        match Watch.look watch with
        | None -> follow []
        | Some alarm ->
          abort worker;
          Error (Watch.explain alarm))
  in
  follow []

let compute body = await (spawn body)
