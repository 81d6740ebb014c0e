type t = { pid : int; leader : bool }

(* A worker that has given its result is not waited for: tearing down its memory takes longer than most requests. *)
let leaving = ref []
let is_leader = ref false

(* Only a leader may kill its process group: any other worker shares that with the rest of the request. *)
let give_up () =
  if !is_leader then Unix.kill 0 Sys.sigkill else Process_tree.kill_descendants (Unix.getpid ());
  Unix._exit 1

(* Forks draw the same temporary names, so each has a directory of its own. *)
let directory_of pid = Filename.concat (Filename.get_temp_dir_name ()) (string_of_int pid)

let become ~leader =
  if leader then ignore (Unix.setsid ());
  is_leader := leader;
  leaving := [];
  let directory = directory_of (Unix.getpid ()) in
  match Unix.mkdir directory 0o700 with
  | () -> Filename.set_temp_dir_name directory
  | exception Unix.Unix_error _ -> ()

let remove_directory pid =
  Basics.empty_directory (directory_of pid);
  try Unix.rmdir (directory_of pid) with Unix.Unix_error _ -> ()

let reap ~before_waiting:seconds =
  let left, gone = List.partition (fun pid -> fst (Unix.waitpid [ Unix.WNOHANG ] pid) = 0) !leaving in
  leaving := left;
  List.iter remove_directory gone;
  if left <> [] && (seconds < 0. || seconds > 0.05) then 0.05 else seconds

let send signal pid = try Unix.kill pid signal with Unix.Unix_error _ -> ()
let resume { pid; _ } = send Sys.sigcont (-pid)
let kill_group { pid; leader } = List.iter (send Sys.sigkill) (if leader then [ pid; -pid ] else [ pid ])

let kill process =
  kill_group process;
  leaving := process.pid :: !leaving

let abort process =
  (* Stopped, it starts no other process, and does not report the death of those that it has. *)
  send Sys.sigstop process.pid;
  Process_tree.kill_descendants process.pid;
  kill process

let why_dead process =
  kill_group process;
  let _, status = Basics.restarting (fun () -> Unix.waitpid [] process.pid) in
  remove_directory process.pid;
  match status with
  | Unix.WEXITED code -> Printf.sprintf "the analysis process exited with status %d" code
  | Unix.WSIGNALED signal | Unix.WSTOPPED signal -> "the analysis process was killed by " ^ Signal_names.describe signal

let while_parent_lives work =
  let parent = Unix.getppid () in
  let every seconds = ignore (Unix.setitimer Unix.ITIMER_REAL { it_interval = seconds; it_value = seconds }) in
  Sys.set_signal Sys.sigalrm (Sys.Signal_handle (fun _ -> if Unix.getppid () <> parent then give_up ()));
  every 0.5;
  Fun.protect ~finally:(fun () -> every 0.) work
