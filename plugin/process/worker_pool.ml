type failure = Failed of string | Aborted of Watch.alarm
type 'a task = { body : unit -> 'a; seconds : float option; on_result : ('a, failure) result -> unit }
type waiting = Waiting : 'a task -> waiting
type queue = Eva | Main | Later
type running = Running : { task : 'a task; queue : queue; worker : 'a Worker.t; watch : Watch.t } -> running
type t = { width : int; mutable queues : (queue * waiting Queue.t) list; mutable running : running list }

let create ~width =
  { width = max 1 width; queues = List.map (fun queue -> (queue, Queue.create ())) [ Eva; Main; Later ]; running = [] }

let explain = function Failed why -> why | Aborted alarm -> Watch.explain alarm
let enqueue pool queue task = Queue.add (Waiting task) (List.assoc queue pool.queues)

let add pool ?(queue = Main) ?seconds body ~on_result =
  enqueue pool queue { body; seconds; on_result = (fun result -> on_result (Result.map_error explain result)) }

let next pool =
  let has_task (_, tasks) = not (Queue.is_empty tasks) in
  let urgent, later = List.partition (fun (queue, _) -> queue <> Later) pool.queues in
  let busy (served, _) = List.length (List.filter (fun (Running { queue; _ }) -> queue = served) pool.running) in
  match List.find_opt has_task (List.stable_sort (fun a b -> compare (busy a) (busy b)) urgent @ later) with
  | None -> None
  | Some ((queue, tasks) as served) ->
    pool.queues <- List.remove_assoc queue pool.queues @ [ served ];
    Some (queue, Queue.pop tasks)

let descriptor (Running { worker; _ }) = Worker.descriptor worker

let attend pool ready (Running { task; worker; watch; _ } as running) =
  let finish outcome =
    pool.running <- List.filter (( != ) running) pool.running;
    task.on_result outcome
  in
  let obey = function
    | Worker.Part part -> Worker.emit part
    | Finished outcome -> finish (Result.map_error (fun why -> Failed why) outcome)
    | Parent_is_cold -> finish (Error (Failed (Worker.explain Worker.Cold)))
  in
  if List.mem (Worker.descriptor worker) ready then List.iter obey (Worker.receive worker)
  else
    match Watch.look watch with
    | None -> ()
    | Some alarm ->
      Worker.abort worker;
      finish (Error (Aborted alarm))

let start (queue, Waiting task) =
  let worker = Worker.spawn task.body in
  Running { task; queue; worker; watch = Worker.watch ?seconds:task.seconds worker }

let rec fill pool =
  match if List.length pool.running < pool.width then next pool else None with
  | None -> ()
  | Some task ->
    pool.running <- start task :: pool.running;
    fill pool

let rec run pool =
  fill pool;
  if List.length pool.running > 0 then begin
    let pause = List.fold_left (fun least (Running r) -> Float.min least (Watch.pause r.watch)) infinity pool.running in
    let ready = Worker.wait_readable (List.map descriptor pool.running) pause in
    List.iter (attend pool ready) pool.running;
    run pool
  end

let run_one ?seconds body =
  let pool = create ~width:1 and outcome = ref None in
  enqueue pool Main { body; seconds; on_result = (fun result -> outcome := Some result) };
  run pool;
  Option.get !outcome
