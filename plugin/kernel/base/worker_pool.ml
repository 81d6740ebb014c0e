type 'a task = { body : unit -> 'a; seconds : float; on_result : ('a, string) result -> unit }
type waiting = Waiting : 'a task -> waiting
type running = Running : { task : 'a task; worker : 'a Worker.t; deadline : float } -> running
type t = { width : int; waiting : waiting Queue.t; mutable running : running list }

let create ~width = { width = max 1 width; waiting = Queue.create (); running = [] }
let add pool ?(seconds = infinity) body ~on_result = Queue.add (Waiting { body; seconds; on_result }) pool.waiting
let descriptor (Running { worker; _ }) = Worker.descriptor worker

let attend pool ready (Running { task; worker; deadline } as running) =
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

let start (Waiting task) =
  let deadline = Unix.gettimeofday () +. task.seconds in
  Running { task; worker = Worker.spawn task.body; deadline }

let rec run pool =
  while List.length pool.running < pool.width && not (Queue.is_empty pool.waiting) do
    pool.running <- start (Queue.pop pool.waiting) :: pool.running
  done;
  if List.length pool.running > 0 then begin
    let ready = Worker.wait_readable (List.map descriptor pool.running) 1. in
    List.iter (attend pool ready) pool.running;
    run pool
  end
