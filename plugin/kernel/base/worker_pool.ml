type 'a task = { body : unit -> 'a; seconds : float; on_result : ('a, string) result -> unit }
type waiting = Waiting : 'a task -> waiting
type queue = Eva | Main | Later
type running = Running : { task : 'a task; queue : queue; worker : 'a Worker.t; deadline : float } -> running
type t = { width : int; mutable queues : (queue * waiting Queue.t) list; mutable running : running list }

let create ~width =
  { width = max 1 width; queues = List.map (fun queue -> (queue, Queue.create ())) [ Eva; Main; Later ]; running = [] }

let add pool ?(queue = Main) ?(seconds = infinity) body ~on_result =
  Queue.add (Waiting { body; seconds; on_result }) (List.assoc queue pool.queues)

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

let attend pool ready (Running { task; worker; deadline; _ } as running) =
  let finish outcome =
    pool.running <- List.filter (( != ) running) pool.running;
    task.on_result outcome
  in
  let obey = function
    | Worker.Part part -> Worker.emit part
    | Finished outcome -> finish outcome
    | Parent_is_cold -> finish (Error (Worker.explain Worker.Cold))
  in
  if List.mem (Worker.descriptor worker) ready then List.iter obey (Worker.receive worker)
  else if Unix.gettimeofday () > deadline then begin
    Worker.kill worker;
    finish (Error (Printf.sprintf "it did not end within %.0f s" task.seconds))
  end

let start (queue, Waiting task) =
  let deadline = Unix.gettimeofday () +. task.seconds in
  Running { task; queue; worker = Worker.spawn task.body; deadline }

let rec fill pool =
  match if List.length pool.running < pool.width then next pool else None with
  | None -> ()
  | Some task ->
    pool.running <- start task :: pool.running;
    fill pool

let rec run pool =
  fill pool;
  if List.length pool.running > 0 then begin
    let ready = Worker.wait_readable (List.map descriptor pool.running) 1. in
    List.iter (attend pool ready) pool.running;
    run pool
  end
