open Cil_types

type initialiser = Values of init | Units of Z.t list

let initialiser (info : initinfo) =
  let of_init = function
    | CInit init -> Values init
    | StrInit (Str text) -> Units (List.map (fun c -> Z.of_int (Char.code c)) (List.of_seq (String.to_seq text)))
    | StrInit (Wstr units) -> Units (List.map Z.of_int64 units)
  in
  Option.map of_init info.init

let literal _ = None

let wide_character () = Frama_c_kernel.Machine.wchar_type ()
