open Datum

type field = At_end | Pushed

let make name = block ~name ~element:Compat.char_type Opaque (Fixed (lazy Offsets.empty)) ~length:Number.zero
let standard run name = Run_state.static run (Named name) (fun () -> make name)
let begin_life run stream = Run_state.set_store run (Store.create (Run_state.store run) stream)
let open_standard run = List.iter (fun name -> begin_life run (standard run name)) [ "stdin"; "stdout"; "stderr" ]

let create run ~name =
  let stream = make name in
  begin_life run stream;
  stream

let check run ~text pointer =
  let fail holds what =
    Run_state.check run holds ~alarm:(Other "stream") (fun () -> Lazy.force text ^ " is given " ^ what)
  in
  let of_target (test, { block; _ }) =
    if block.origin = Given then Run_state.require run (Number.not_ test) "a stream that comes from outside"
    else if block.origin <> Opaque then fail (Number.not_ test) "a pointer that is no stream"
    else fail (Number.implies test (Store.is_alive (Run_state.store run) block)) (block.name ^ ", which was closed")
  in
  fail (has_target pointer) "a null pointer for its stream";
  List.iter of_target pointer.targets;
  fail (Number.equal pointer.number Number.zero) "a pointer that has moved off its stream"

let size = 2
let offset = function At_end -> 0 | Pushed -> size
let streams pointer = List.filter (fun (_, { block; _ }) -> block.origin = Opaque) pointer.targets
let read run block field = (Store.read (Run_state.store run) block (offset field) ~size).scalar

let get run pointer field =
  let add rest (test, { block; _ }) = Number.choose test (read run block field).number rest in
  List.fold_left add Number.zero (streams pointer)

let set run ?(only = Number.one) pointer field value =
  let write (test, { block; _ }) =
    let scalar = choose (Number.both only test) (of_number value) (read run block field) in
    Run_state.set_store run (Store.write (Run_state.store run) block (offset field) { size; scalar })
  in
  List.iter write (streams pointer)
