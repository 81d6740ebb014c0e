module F = Wp.Lang.F

(* The innermost, as one generation also wraps the integer into its type. *)
let rec symbol_of t =
  match F.repr t with
  | Fun (symbol, [ operand ]) -> if operand == F.e_one then symbol else symbol_of operand
  | _ -> failwith "WP converts addresses in an unknown way"

let unknown = lazy (Wp.Lang.generated_f ~result:Qed.Logic.Int "address_as_integer")

let number pointer =
  let d_lfun = Lazy.force unknown and d_cluster = Wp.Definitions.cluster ~id:"Addresses" () in
  let d_params = [ Wp.Lang.freshvar ~basename:"p" (F.typeof pointer) ] in
  Wp.Definitions.update_symbol { d_lfun; d_cluster; d_types = 0; d_params; d_definition = Logic Qed.Logic.Int };
  let value = F.e_fun d_lfun [ pointer ] and null = Wp.MemTyped.(pointer_val null) in
  let is_address = F.e_and [ F.e_neq value F.e_zero; F.e_prop (Wp.Cint.range (Wp.Ctypes.c_ptr ()) value) ] in
  F.e_if (F.e_eq pointer null) F.e_zero (F.e_if is_address value F.e_one)

let install () =
  let open Wp.MemTyped in
  let as_integer = symbol_of (int_of_loc (Wp.Ctypes.c_ptr ()) (pointer_loc F.e_one))
  and as_address = symbol_of (pointer_val (loc_of_int (Wp.Ctypes.object_of Compat.char_type) F.e_one)) in
  let meaning pointer = match F.repr pointer with Fun (f, [ n ]) when f == as_address -> n | _ -> number pointer in
  F.QED.set_builtin ~force:true as_integer (fun args -> meaning (List.hd args))
