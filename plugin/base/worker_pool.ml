type task = { body : unit -> Wire.t; seconds : float; on_result : (Wire.t, string) result -> unit }
type running = { task : task; worker : Worker.t; deadline : float }
type t = { width : int; waiting : task Queue.t; mutable running : running list }

let create ~width = { width = max 1 width; waiting = Queue.create (); running = [] }
let add pool ?(seconds = infinity) body ~on_result = Queue.add { body; seconds; on_result } pool.waiting

let finish pool running outcome =
  pool.running <- List.filter (( != ) running) pool.running;
  running.task.on_result outcome

let attend pool ready running =
  if List.mem (Worker.descriptor running.worker) ready then
    Worker.receive running.worker
    |> List.iter (function
         | Worker.Part part -> Worker.emit part
         | Worker.Finished outcome -> finish pool running outcome)
  else if Unix.gettimeofday () > running.deadline then begin
    Worker.kill running.worker;
    finish pool running (Error (Printf.sprintf "it did not end within %.0f s" running.task.seconds))
  end

let rec run pool =
  while List.length pool.running < pool.width && not (Queue.is_empty pool.waiting) do
    let task = Queue.pop pool.waiting in
    let deadline = Unix.gettimeofday () +. task.seconds in
    pool.running <- { task; worker = Worker.spawn task.body; deadline } :: pool.running
  done;
  if pool.running <> [] then begin
    let ready = Worker.wait_readable (List.map (fun r -> Worker.descriptor r.worker) pool.running) 1. in
    List.iter (attend pool ready) pool.running;
    run pool
  end
