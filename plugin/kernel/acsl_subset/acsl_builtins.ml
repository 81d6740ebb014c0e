open Cil_types

let is_builtin info = Basics.starts_with ~prefix:"\\" info.l_var_info.lv_name

let of_numbers =
  [ "abs"; "min"; "max"; "floor"; "ceil"; "truncate"; "sqrt"; "pow"; "exp"; "log"; "log10"; "pi"; "e" ]
  @ [ "sin"; "cos"; "tan"; "asin"; "acos"; "atan"; "atan2"; "sinh"; "cosh"; "tanh"; "hypot" ]

let of_floats =
  let for_each_format op = List.map (fun format -> op ^ "_" ^ format) [ "float"; "double"; "float32"; "float64" ] in
  [ "is_finite"; "is_NaN"; "is_infinite"; "is_plus_infinity"; "is_minus_infinity" ]
  @ List.concat_map for_each_format [ "eq"; "ne"; "lt"; "le"; "gt"; "ge"; "add"; "sub"; "mul"; "div"; "neg"; "round" ]

let of_collections = [ "subset"; "length"; "nth"; "concat"; "repeat" ]

(* [\min] and [\max] also take a set, or bounds and a [\lambda]. *)
let is_modelled info =
  let name = Str.string_after info.l_var_info.lv_name 1 in
  List.exists (List.mem name) [ of_numbers; of_floats; of_collections ]
  && ((name <> "min" && name <> "max") || List.length info.l_profile = 2)
