type t = C90 | Contracts | Excess_precision | No_zero_length_arrays

let of_flag = function
  | "-D__FC_BUILD_C90" -> Some C90
  | "-D__FC_BUILD_CONTRACTS" -> Some Contracts
  | "-D__FC_BUILD_EXCESS_PRECISION" -> Some Excess_precision
  | "-D__FC_BUILD_NO_ZERO_LENGTH_ARRAYS" -> Some No_zero_length_arrays
  | _ -> None

let present = ref []
let set flags = present := List.sort_uniq compare (List.filter_map of_flag flags)
let has trait = List.mem trait !present

let has_usual_floats () = not (has Contracts || has Excess_precision) && Cil.bitsSizeOf (Compat.float_type FDouble) = 64
