type job = { id : string; command : Wire.t; worker : Worker.t }

let client = ref Unix.stdin
let jobs : job list ref = ref []

exception Done

let reply res id fields =
  let frame = `Assoc (("res", Wire.string res) :: ("id", Wire.string id) :: fields) in
  try Frames.write !client (Wire.to_string frame) with Unix.Unix_error _ -> raise Done

let answer id = function
  | Ok data -> reply "DATA" id [ ("data", data) ]
  | Error text -> reply "ERROR" id [ ("msg", Wire.string text) ]

let attempt handler data = try Ok (handler data) with failure -> Error (Worker.explain failure)

(* One keeps an analysis for further questions, and one the annotated program for queries. *)
let analyst = Resident.create ~answer
let viewer = Resident.create ~answer
let residents = [ analyst; viewer ]
let workers () = List.map (fun job -> job.worker) !jobs @ List.filter_map Resident.worker residents

(* The work runs below the leader, which so stays free to notice that this
   process is gone. *)
let supervised body () = match Worker.compute body with Ok result -> result | Error text -> raise (Wire.Refused text)

let start command =
  let id = Wire.get_string "id" command and name = Wire.get_string "request" command in
  let data = Wire.member "data" command in
  let annotations = Wire.member "annotations" data in
  let fork handler =
    let body () =
      Request.apply_annotations data;
      handler data
    in
    let long = Wire.get_string "cmd" command = "EXEC" in
    jobs := { id; command; worker = (if long then Worker.spawn ~leader:true (supervised body) else Worker.spawn_brief body) } :: !jobs
  in
  match Request.find name with
  | None -> reply "REJECTED" id []
  | Some (Request.Direct, handler) ->
    List.iter Resident.stop residents;
    answer id (attempt handler data)
  | Some (Request.Query, handler) when Wire.get_list "annotations" data = [] -> answer id (attempt handler data)
  | Some (Request.Query, _) when Resident.is_idle viewer -> Resident.ask viewer ~id ~key:annotations ~setup:ignore ~name data
  | Some ((Request.Query | Request.Forked), handler) -> fork handler
  | Some (Request.Resident setup, _) ->
    Resident.ask analyst ~id ~key:(`List [ Wire.string name; annotations; Wire.member "setup" data ]) ~setup ~name data

let forget job = jobs := List.filter (( != ) job) !jobs

let relay job = function
  | Worker.Part part -> reply "SIGNAL" job.id [ ("data", part) ]
  | Worker.Finished (Error text) when text = Request.cold -> (
    forget job;
    match attempt Request.warm_up () with Ok () -> start job.command | Error text -> answer job.id (Error text))
  | Worker.Finished outcome ->
    forget job;
    answer job.id outcome

let cancel id =
  List.iter (fun job -> if job.id = id then (Worker.kill job.worker; forget job)) !jobs;
  List.iter (Resident.cancel ~id) residents;
  reply "KILLED" id []

let obey = function
  | `String "POLL" ->
    (* This process would go on answering for a stopped worker. *)
    List.iter Worker.resume (workers ());
    reply "SIGNAL" "" []
  | `String "SHUTDOWN" -> raise Done
  | command -> (
    let id = Wire.get_string "id" command in
    match Wire.get_string "cmd" command with
    | "KILL" -> cancel id
    | "GET" -> start command
    | _ ->
      reply "SIGNAL" id [];
      start command)

let rec loop input =
  let ready = Worker.wait_readable (!client :: List.map Worker.descriptor (workers ())) (-1.) in
  let is_ready worker = List.mem (Worker.descriptor worker) ready in
  (* A job that is started again may reuse a descriptor, so the residents come first. *)
  List.iter (fun resident -> if Option.fold ~none:false ~some:is_ready (Resident.worker resident) then Resident.relay resident) residents;
  List.filter (fun job -> is_ready job.worker) !jobs
  |> List.iter (fun job -> List.iter (relay job) (Worker.receive job.worker));
  (if List.mem !client ready then
     match Frames.read input with
     | None -> raise Done
     | Some frames -> List.iter (fun frame -> obey (Wire.of_string frame)) frames);
  loop input

let main () =
  (* Each minor collection scans the roots of every loaded plug-in. *)
  Gc.set { (Gc.get ()) with minor_heap_size = 1 lsl 20 };
  Sys.set_signal Sys.sigpipe Sys.Signal_ignore;
  client := Unix.dup ~cloexec:true Unix.stdin;
  let null = Unix.openfile "/dev/null" [ Unix.O_RDONLY ] 0 in
  Unix.dup2 null Unix.stdin;
  Unix.close null;
  Worker.keep_private !client;
  Option.iter Worker.set_memory_cap (Option.bind (Sys.getenv_opt "FRAMA_C_MCP_MEMORY_MB") int_of_string_opt);
  Diagnostics.listen ();
  try loop (Frames.reader !client)
  with Done ->
    List.iter Worker.kill (workers ());
    Unix._exit 0

(* A worker that runs another plug-in's entry point runs this one too. *)
let () =
  let started = ref false in
  Compat.on_main (fun () ->
      if not !started then begin
        started := true;
        main ()
      end)
