type fork = { key : Wire.t; process : unit Worker.t; waiting : string Queue.t }
type t = { answer : string -> (string, string) result -> unit; mutable fork : fork option }

let create ~answer = { answer; fork = None }
let worker resident = Option.map (fun fork -> fork.process) resident.fork
let is_idle resident = Option.fold ~none:true ~some:(fun fork -> Queue.is_empty fork.waiting) resident.fork

let evict resident reason =
  Option.iter (fun fork -> Queue.iter (fun id -> resident.answer id (Error reason)) fork.waiting) resident.fork;
  resident.fork <- None

let stop resident =
  Option.iter Worker.kill (worker resident);
  evict resident "a later request replaced this one"

let serve setup data () =
  Injection.apply_all (Decode.annotations data);
  Worker.while_parent_lives (fun () -> ignore (Wire.find "setup" setup data));
  let rec next () =
    let request = Wire.of_string (Worker.next_request ()) in
    let { Requests.handler; _ } = Option.get (Requests.find (Wire.get_string "name" request)) in
    (match handler (Wire.get "data" Fun.id request) with
     | result -> Worker.emit (Wire.to_string (`Assoc [ ("data", result) ]))
     | exception failure -> Worker.emit (Wire.to_string (`Assoc [ ("error", Wire.string (Worker.explain failure)) ])));
    next ()
  in
  next ()

let ask resident ~id ~key ~setup ~name data =
  let fork =
    match resident.fork with
    | Some fork when fork.key = key -> fork
    | _ ->
      stop resident;
      { key; process = Worker.spawn_brief (serve setup data); waiting = Queue.create () }
  in
  resident.fork <- Some fork;
  Queue.add id fork.waiting;
  let request = `Assoc [ ("name", Wire.string name); ("data", Json_objects.extend data [ ("annotations", `Null) ]) ] in
  try Worker.send fork.process (Wire.to_string request) with Unix.Unix_error _ -> ()

let relay resident =
  let pass fork = function
    | Worker.Part part ->
      let part = Wire.of_string part in
      let outcome =
        match Wire.find_string "error" part with
        | Some e -> Error e
        | None -> Ok (Wire.to_string (Wire.get "data" Fun.id part))
      in
      Option.iter (fun id -> resident.answer id outcome) (Queue.take_opt fork.waiting)
    | Worker.Finished (Ok ()) | Worker.Parent_is_cold -> evict resident "the analysis process ended"
    | Worker.Finished (Error text) -> evict resident text
  in
  Option.iter (fun fork -> List.iter (pass fork) (Worker.receive fork.process)) resident.fork

let cancel resident ~id =
  match resident.fork with
  | Some fork when Queue.peek_opt fork.waiting = Some id ->
    ignore (Queue.pop fork.waiting);
    stop resident
  | _ -> ()
