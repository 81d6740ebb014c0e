type command = { id : string; name : string; data : Wire.t; is_long : bool }
type job = { command : command; worker : string Worker.t }

let client = ref Unix.stdin
let jobs : job list ref = ref []

exception Done

(* [member] is a key and its JSON text, which a worker has written. *)
let reply ?member res id =
  let more = Option.fold ~none:"" ~some:(fun (key, json) -> Printf.sprintf {|,"%s":%s|} key json) member in
  let frame = Printf.sprintf {|{"res":"%s","id":%s%s}|} res (Wire.to_string (Wire.string id)) more in
  try Frames.write !client frame with Unix.Unix_error _ -> raise Done

let answer id = function
  | Ok data -> reply "DATA" id ~member:("data", data)
  | Error text -> reply "ERROR" id ~member:("msg", Wire.to_string (Wire.string text))

let attempt work = try Ok (work ()) with failure -> Error (Worker.explain failure)

(* One keeps an analysis for further questions, and one the annotated program for queries. Those are not trusted, so
   they never run in this process. *)
let analyst = Resident.create ~answer
let viewer = Resident.create ~answer
let residents = [ analyst; viewer ]
let resident_workers () = List.filter_map Resident.worker residents
let job_workers () = List.map (fun job -> job.worker) !jobs

(* The work runs below the leader, which so stays free to notice that this process is gone. *)
let supervised body () = Refusal.unless_error (Worker.compute body)

let start ({ id; name; data; is_long } as command) ({ mode; handler } : Requests.t) =
  let run () = Wire.to_string (handler data)
  and member key = Option.value (Wire.find key Fun.id data) ~default:(`List []) in
  let annotations = member "annotations" in
  let annotated () =
    (match mode with Unannotated -> () | _ -> Injection.apply_all (Decode.annotations data));
    run ()
  in
  match mode with
  | Direct ->
    List.iter Resident.stop residents;
    answer id (attempt run)
  | Query when Resident.is_idle viewer -> Resident.ask viewer ~id ~key:annotations ~setup:ignore ~name data
  | Query | Forked | Unannotated ->
    let worker = if is_long then Worker.spawn ~leader:true (supervised annotated) else Worker.spawn_brief annotated in
    jobs := { command; worker } :: !jobs
  | Resident setup ->
    Resident.ask analyst ~id ~key:(`List [ Wire.string name; annotations; member "setup" ]) ~setup ~name data

let dispatch command =
  match Requests.find command.name with Some request -> start command request | None -> reply "REJECTED" command.id

let forget job = jobs := List.filter (( != ) job) !jobs

let relay job = function
  | Worker.Part part -> reply "SIGNAL" job.command.id ~member:("data", part)
  | Worker.Parent_is_cold -> (
      forget job;
      match attempt Why3_bridge.warm_up with
      | Ok () -> dispatch job.command
      | Error text -> answer job.command.id (Error text))
  | Worker.Finished outcome ->
    forget job;
    answer job.command.id outcome

let cancel id =
  List.iter
    (fun job ->
       if job.command.id = id then (
         Worker.kill job.worker;
         forget job))
    !jobs;
  List.iter (Resident.cancel ~id) residents;
  reply "KILLED" id

let obey = function
  | `String "POLL" ->
    (* This process would go on answering for a stopped worker. *)
    List.iter Worker.resume (job_workers ());
    List.iter Worker.resume (resident_workers ());
    reply "SIGNAL" ""
  | `String "SHUTDOWN" -> raise Done
  | json -> (
      let id = Wire.get_string "id" json in
      let command ~is_long =
        { id; name = Wire.get_string "request" json; data = Wire.get "data" Fun.id json; is_long }
      in
      match Wire.get_string "cmd" json with
      | "KILL" -> cancel id
      | "GET" -> dispatch (command ~is_long:false)
      | _ ->
        reply "SIGNAL" id;
        dispatch (command ~is_long:true))

let rec loop input =
  let descriptors workers = List.map Worker.descriptor workers in
  let ready =
    Worker.wait_readable ((!client :: descriptors (job_workers ())) @ descriptors (resident_workers ())) (-1.)
  in
  let is_ready worker = List.mem (Worker.descriptor worker) ready in
  (* A job that is started again may reuse a descriptor, so the residents come first. *)
  List.iter
    (fun resident ->
       if Option.fold ~none:false ~some:is_ready (Resident.worker resident) then Resident.relay resident)
    residents;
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
  Diagnostics.listen ();
  try loop (Frames.reader !client)
  with Done ->
    List.iter Worker.kill (job_workers ());
    List.iter Worker.kill (resident_workers ());
    Unix._exit 0
