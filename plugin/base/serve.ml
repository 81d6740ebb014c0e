type job = { id : string; command : Wire.t; worker : Worker.t }
type resident = { key : Wire.t; process : Worker.t; waiting : string Queue.t }

let client = ref Unix.stdin
let jobs : job list ref = ref []
let resident : resident option ref = ref None

let shut_down () =
  List.iter (fun job -> Worker.kill job.worker) !jobs;
  Option.iter (fun r -> Worker.kill r.process) !resident;
  Unix._exit 0

let reply res id fields =
  let frame = `Assoc (("res", Wire.string res) :: ("id", Wire.string id) :: fields) in
  try Frames.write !client (Wire.to_string frame) with Unix.Unix_error _ -> shut_down ()

let answer id = function
  | Ok data -> reply "DATA" id [ ("data", data) ]
  | Error text -> reply "ERROR" id [ ("msg", Wire.string text) ]

let attempt handler data = try Ok (handler data) with failure -> Error (Worker.explain failure)

let evict_resident reason =
  Option.iter (fun r -> Queue.iter (fun id -> answer id (Error reason)) r.waiting) !resident;
  resident := None

let stop_resident () =
  Option.iter (fun r -> Worker.kill r.process) !resident;
  evict_resident "a later request replaced this one"

let serve_resident setup handler data () =
  Request.apply_annotations data;
  Worker.while_parent_lives (fun () -> setup (Wire.member "setup" data));
  let rec serve () =
    (match attempt handler (Worker.next_request ()) with
    | Ok result -> Worker.emit (`Assoc [ ("data", result) ])
    | Error text -> Worker.emit (`Assoc [ ("error", Wire.string text) ]));
    serve ()
  in
  serve ()

(* The work runs below the leader, which so stays free to notice that this
   process is gone. *)
let supervised body () = match Worker.compute body with Ok result -> result | Error text -> raise (Wire.Refused text)

let ask_resident id name setup handler data =
  let key = `List [ Wire.string name; Wire.member "annotations" data; Wire.member "setup" data ] in
  let current =
    match !resident with
    | Some r when r.key = key -> r
    | _ ->
      stop_resident ();
      { key; process = Worker.spawn ~leader:true (serve_resident setup handler data); waiting = Queue.create () }
  in
  resident := Some current;
  Queue.add id current.waiting;
  try Worker.send current.process (Wire.extend data [ ("annotations", `Null) ]) with Unix.Unix_error _ -> ()

let start command =
  let id = Wire.get_string "id" command and name = Wire.get_string "request" command in
  let data = Wire.member "data" command in
  let fork handler =
    let body () =
      Request.apply_annotations data;
      handler data
    in
    let long = Wire.get_string "cmd" command = "EXEC" in
    jobs := { id; command; worker = Worker.spawn ~leader:true (if long then supervised body else body) } :: !jobs
  in
  match Request.find name with
  | None -> reply "REJECTED" id []
  | Some (Request.Direct, handler) ->
    stop_resident ();
    answer id (attempt handler data)
  | Some (Request.Query, handler) when Wire.get_list "annotations" data = [] -> answer id (attempt handler data)
  | Some ((Request.Query | Request.Forked), handler) -> fork handler
  | Some (Request.Resident setup, handler) -> ask_resident id name setup handler data

let forget job = jobs := List.filter (( != ) job) !jobs

let relay job = function
  | Worker.Part part -> reply "SIGNAL" job.id [ ("data", part) ]
  | Worker.Finished (Error text) when text = Request.cold -> (
    forget job;
    match attempt Request.warm_up () with Ok () -> start job.command | Error text -> answer job.id (Error text))
  | Worker.Finished outcome ->
    forget job;
    answer job.id outcome

let relay_resident r = function
  | Worker.Part part ->
    let outcome = match Wire.find_string "error" part with Some e -> Error e | None -> Ok (Wire.member "data" part) in
    Option.iter (fun id -> answer id outcome) (Queue.take_opt r.waiting)
  | Worker.Finished (Ok _) -> evict_resident "the analysis process ended"
  | Worker.Finished (Error text) -> evict_resident text

let cancel id =
  List.iter (fun job -> if job.id = id then (Worker.kill job.worker; forget job)) !jobs;
  (match !resident with
  | Some r when Queue.peek_opt r.waiting = Some id ->
    ignore (Queue.pop r.waiting);
    stop_resident ()
  | _ -> ());
  reply "KILLED" id []

let obey = function
  | `String "POLL" ->
    (* This process would go on answering for a stopped worker. *)
    List.iter (fun job -> Worker.resume job.worker) !jobs;
    Option.iter (fun r -> Worker.resume r.process) !resident;
    reply "SIGNAL" "" []
  | `String "SHUTDOWN" -> shut_down ()
  | command -> (
    let id = Wire.get_string "id" command in
    match Wire.get_string "cmd" command with
    | "KILL" -> cancel id
    | "GET" -> start command
    | _ ->
      reply "SIGNAL" id [];
      start command)

let rec loop input =
  let resident_descriptor = List.map (fun r -> Worker.descriptor r.process) (Option.to_list !resident) in
  let descriptors = (!client :: resident_descriptor) @ List.map (fun job -> Worker.descriptor job.worker) !jobs in
  let ready = Worker.wait_readable descriptors (-1.) in
  let is_ready worker = List.mem (Worker.descriptor worker) ready in
  List.filter (fun job -> is_ready job.worker) !jobs
  |> List.iter (fun job -> List.iter (relay job) (Worker.receive job.worker));
  Option.iter (fun r -> if is_ready r.process then List.iter (relay_resident r) (Worker.receive r.process)) !resident;
  (if List.mem !client ready then
     match Frames.read input with
     | None -> shut_down ()
     | Some frames -> List.iter (fun frame -> obey (Wire.of_string frame)) frames);
  loop input

let main () =
  Sys.set_signal Sys.sigpipe Sys.Signal_ignore;
  client := Unix.dup ~cloexec:true Unix.stdin;
  let null = Unix.openfile "/dev/null" [ Unix.O_RDONLY ] 0 in
  Unix.dup2 null Unix.stdin;
  Unix.close null;
  Worker.keep_private !client;
  Option.iter Worker.set_memory_cap (Option.bind (Sys.getenv_opt "FRAMA_C_MCP_MEMORY_MB") int_of_string_opt);
  Diagnostics.listen ();
  loop (Frames.reader !client)

(* A worker that runs another plug-in's entry point runs this one too. *)
let () =
  let started = ref false in
  Compat.on_main (fun () ->
      if not !started then begin
        started := true;
        main ()
      end)
