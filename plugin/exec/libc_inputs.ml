open Datum

let byte_type = lazy (Cil.typeOf (Cil.kinteger ~loc:Compat.unknown_loc IUChar 0))

let bytes ?(range = (0, 255)) run source ~text target ~count =
  let count_now = Z.min (Number.high count) (Z.of_int 4096)
  and range = (Z.of_int (fst range), Z.of_int (snd range)) in
  let byte index =
    let read () = Run_state.input run ~range source (Lazy.force byte_type) in
    Option.value (Run_state.under run (Number.less (Number.of_int index) count) read) ~default:null
  in
  if Z.gt (Access.room target) count_now then
    Run_state.require run (Number.at_most count (Number.of_z count_now)) "a long input";
  Libc_memory.fill run ~text target ~count byte

let between run source typ low high =
  let value =
    (Run_state.input run ~range:(Number.low low, Z.max (Number.low low) (Number.high high)) source typ).number
  in
  Run_state.check run (Number.at_most low high) ~alarm:(Other "domain") (fun () ->
      "the interval of this input is empty");
  Run_state.assume run (Number.both (Number.at_most low value) (Number.at_most value high));
  of_number value

let flag run what = (Run_state.input run ~range:(Z.zero, Z.one) (Other what) Compat.int_type).number
