open Datum

type cell = block

let size = 8

let zeroed run name ~element ~length =
  Run_state.static run (Named name) (fun () ->
      block ~name:("__fc_" ^ name) ~element ~alignment:(Compat.alignment element) Static
        (Fixed (lazy Offsets.empty)) ~length:(Number.of_int length))

let cell run name = zeroed run name ~element:Compat.char_type ~length:size
let get run cell = (Store.read (Run_state.store run) cell 0 ~size).scalar
let set run cell scalar = Access.store run (start cell) { size; scalar }

let once run name compute =
  let is_known = cell run (name ^ " is known") and value = cell run name in
  let first () =
    set run value (compute ());
    set run is_known (of_int 1)
  in
  Run_state.when_ run (Number.equal (get run is_known).number Number.zero) first;
  get run value

let is_hidden block = block.origin = Opaque || block.origin = Library || Basics.starts_with ~prefix:"__fc_" block.name
let errno run = zeroed run "errno" ~element:Compat.int_type ~length:(Object_type.size Compat.int_type)

let set_errno run ~where code =
  Access.store run ~only:where (start (errno run)) { size = Object_type.size Compat.int_type; scalar = of_int code }
