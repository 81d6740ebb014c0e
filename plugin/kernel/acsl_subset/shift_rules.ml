module F = Wp.Lang.F
module Cint = Wp.Cint

let integer e = match F.repr e with Kint n -> Some n | _ -> None
let operands shift e = match F.repr e with Fun (f, [ a; n ]) when f == shift -> Some (a, n) | _ -> None

(* [2^n], for an amount small enough to write out. *)
let factor n =
  match integer n with
  | Some n when Z.sign n >= 0 && Z.leq n (Z.of_int 1024) -> Some (Z.shift_left Z.one (Z.to_int n))
  | _ -> None

let by_constant shift e = Option.bind (operands shift e) (fun (a, n) -> Option.map (fun k -> (a, k)) (factor n))

let rec is_natural e =
  match F.repr e with
  | Fun (f, parts) when f == Cint.f_land -> List.exists is_natural parts
  | Fun (f, parts) when List.memq f Cint.[ f_lor; f_lxor; f_lsl; f_lsr ] -> List.for_all is_natural parts
  | (Add parts | Mul parts) when List.for_all is_natural parts -> true
  | Mod (a, b) when is_natural a && F.decide (F.e_lt F.e_zero b) -> true
  | _ -> F.decide (F.e_leq F.e_zero e)

(* Each rule raises [Not_found] where it does not apply. *)
let by_sign x y = match integer x with Some n when Z.sign n <= 0 && is_natural y -> F.e_true | _ -> raise Not_found

(* [a >> n] is the floor of [a / 2^n]. *)
let right_at_most x y =
  match (by_constant Cint.f_lsr x, by_constant Cint.f_lsr y) with
  | _, Some (a, k) -> F.e_leq (F.e_times k x) a
  | Some (a, k), None -> F.e_lt a (F.e_times k (F.e_add y F.e_one))
  | None, None -> by_sign x y

(* [a << n] is [a * 2^n], for a natural [n]. *)
let compare_left compare x y =
  let shifted e = Option.bind (operands Cint.f_lsl e) (fun (a, n) -> if is_natural n then Some (a, n) else None) in
  match (shifted x, shifted y) with
  | None, Some (b, _) when x == F.e_zero -> compare x b
  | Some (a, _), None when y == F.e_zero -> compare a y
  | Some (a, m), Some (b, n) -> (
      match (factor m, factor n) with
      | _ when m == n -> compare a b
      | Some j, Some k -> compare (F.e_times j a) (F.e_times k b)
      | _ when a == b && F.decide (F.e_lt F.e_zero a) -> compare m n
      | _ -> raise Not_found)
  | _ -> raise Not_found

let left_at_most x y = try compare_left F.e_leq x y with Not_found -> by_sign x y

(* The shift comes first. One by a negative amount has no stated value, so it may be taken to be no smaller. *)
let left_equal x y =
  match (by_constant Cint.f_lsl x, Option.bind (operands Cint.f_lsl x) (fun (a, _) -> integer a), integer y) with
  | Some (a, k), _, Some c -> if Z.sign (Z.rem c k) = 0 then F.e_eq a (F.e_zint (Z.div c k)) else F.e_false
  | None, Some a, Some c when Z.sign a > 0 && Z.lt c a -> F.e_false
  | _ -> compare_left F.e_eq x y

let install () =
  (* WP sets up its own rules first, and [Float_folding] then looks symbols up in the driver. *)
  Wp.Context.bind Wp.LogicBuiltins.driver (Wp.Driver.load_driver ()) Wp.Context.configure ();
  F.QED.set_builtin_leq ~force:true Cint.f_lsr right_at_most;
  F.QED.set_builtin_leq ~force:true Cint.f_lsl left_at_most;
  F.QED.set_builtin_eq ~force:true Cint.f_lsl left_equal
