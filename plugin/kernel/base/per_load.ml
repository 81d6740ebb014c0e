let resets = Queue.create ()

let registered state ~reset =
  Queue.add (fun () -> reset state) resets;
  state

let table () = registered (Hashtbl.create 64) ~reset:Hashtbl.reset
let cell first = registered (ref first) ~reset:(fun it -> it := first)
let reset () = Queue.iter (fun reset -> reset ()) resets
