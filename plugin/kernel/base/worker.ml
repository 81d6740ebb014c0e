type 'a t = { process : Worker_process.t; link : Frames.reader }
type 'a message = Part of string | Finished of ('a, string) result | Parent_is_cold

exception Cold

(* The way to the parent, and what it sent ahead; none in the loaded process. *)
let parent : Frames.reader option ref = ref None
let requests = Queue.create ()
let private_descriptors = ref []
let keep_private fd = private_descriptors := fd :: !private_descriptors

let descriptor worker = Frames.descriptor worker.link

(* Both ends are forks of one process, so they agree on every type. *)
let tell (message : _ message) =
  match !parent with
  | None -> ()
  | Some link -> (
      try Frames.write (Frames.descriptor link) (Marshal.to_string message [])
      with Unix.Unix_error _ -> Worker_process.give_up ())

let emit part = tell (Part part)

let explain = function
  | Refusal.Refused text | Failure text | Sys_error text | Compat.Ill_typed text -> text
  | Log.AbortError _ | Log.AbortFatal _ -> Diagnostics.last_error ()
  | Log.FeatureRequest (_, _, text) -> "Frama-C does not support this: " ^ text
  | Unix.Unix_error (error, call, _) -> call ^ ": " ^ Unix.error_message error
  | Cold -> "the provers are not set up yet"
  | other -> "the analysis failed on these sources: " ^ Printexc.to_string other

let watch_memory () =
  Heap_limit.when_passed (fun why ->
      tell (Finished (Error why));
      Unix._exit 1)

let become_worker ~leader link body =
  Worker_process.become ~leader;
  List.iter Unix.close !private_descriptors;
  private_descriptors := [ link ];
  Queue.clear requests;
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
    { process = { pid; leader }; link = Frames.reader ours }

let spawn_brief body =
  Heap_limit.collect_before_fork ();
  spawn ~leader:true body

let ending finish worker =
  let outcome = finish worker.process and fd = descriptor worker in
  private_descriptors := List.filter (( <> ) fd) !private_descriptors;
  Unix.close fd;
  outcome

let kill worker = ending Worker_process.kill worker
let abort worker = ending Worker_process.abort worker
let resume worker = Worker_process.resume worker.process
let watch ?seconds worker = Watch.start ?seconds worker.process.pid

let receive (worker : 'a t) =
  let decode frame =
    let message : 'a message = Marshal.from_string frame 0 in
    (match message with Part _ -> () | Finished _ | Parent_is_cold -> kill worker);
    message
  in
  match Frames.read worker.link with
  | None -> [ Finished (Error (ending Worker_process.why_dead worker)) ]
  | Some frames -> List.map decode frames

let send worker request = Frames.write (descriptor worker) request

let wait_readable descriptors seconds =
  let seconds = Worker_process.reap ~before_waiting:seconds in
  let lifeline = List.map Frames.descriptor (Option.to_list !parent) in
  let ready, _, _ = Basics.restarting (fun () -> Unix.select (lifeline @ descriptors) [] [] seconds) in
  (match !parent with
   | Some link when List.mem (Frames.descriptor link) ready -> (
       match Frames.read link with
       | None -> Worker_process.give_up ()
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
  watch_memory ();
  Worker_process.while_parent_lives work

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
