open Cil_types
open Datum

let of_literal real =
  if real.r_lower = real.r_upper then Q.of_float real.r_nearest
  else try Q.of_string real.r_literal with Invalid_argument _ -> raise Unsupported

let constant t =
  match (Logic_utils.constFoldTermToInt t, t.term_node) with
  | Some n, _ -> Int n
  | None, (TConst _ | TDataCons (_, [])) when Show.term t = "\\true" -> of_bool true
  | None, (TConst _ | TDataCons (_, [])) when Show.term t = "\\false" -> of_bool false
  | _ -> raise Unsupported

let to_real = function
  | Int n -> Q.of_bigint n
  | Real x -> x
  | Float x when Float.is_finite x -> Q.of_float x
  | _ -> raise Unsupported

let unary op a =
  match (op, a) with
  | LNot, _ -> of_bool (not (is_true a))
  | BNot, _ -> Int (Z.lognot (to_int a))
  | Neg, Int n -> Int (Z.neg n)
  | Neg, _ -> Real (Q.neg (to_real a))

let of_integers op a b =
  let count () = if Z.sign b < 0 || Z.gt b (Z.of_int 4096) then raise Unsupported else Z.to_int b in
  match op with
  | PlusA -> Z.add a b
  | MinusA -> Z.sub a b
  | Mult when Z.numbits a + Z.numbits b <= 4096 -> Z.mul a b
  | Div when Z.sign b <> 0 -> Z.div a b
  | Mod when Z.sign b <> 0 -> Z.rem a b
  | Shiftlt -> Z.shift_left a (count ())
  | Shiftrt -> Z.shift_right a (count ())
  | BAnd -> Z.logand a b
  | BOr -> Z.logor a b
  | BXor -> Z.logxor a b
  | _ -> raise Unsupported

let of_reals op a b =
  match op with
  | PlusA -> Q.add a b
  | MinusA -> Q.sub a b
  | Mult -> Q.mul a b
  | Div when Q.sign b <> 0 -> Q.div a b
  | _ -> raise Unsupported

let compared op a b =
  match (a, b) with
  | Real _, _ | _, Real _ | Float _, _ | _, Float _ -> holds op (Q.compare (to_real a) (to_real b))
  | _ -> (
      match C_run.order a b with
      | Some order -> holds op order
      | None -> if op = Eq || op = Ne then op = Ne else raise Unsupported)

let binary op a b =
  match (op, a, b) with
  | (Lt | Le | Gt | Ge | Eq | Ne), _, _ -> of_bool (compared op a b)
  | _, Int a, Int b -> Int (of_integers op a b)
  | _ -> Real (of_reals op (to_real a) (to_real b))

let coerce typ datum =
  match (typ, datum) with
  | Linteger, Int _ -> datum
  | Lreal, _ -> Real (to_real datum)
  | Ctype typ, Real x when Q.equal x (to_real (convert typ (Float (Q.to_float x)))) ->
    convert typ (Float (Q.to_float x))
  | Ctype typ, _ -> convert typ datum
  | _ when List.mem (Show.with_printer Printer.pp_logic_type typ) [ "boolean"; "𝔹" ] -> of_bool (is_true datum)
  | _ -> raise Unsupported

let builtin name args =
  match (name, args) with
  | "\\abs", [ a ] -> if compared Lt a (Int Z.zero) then unary Neg a else a
  | "\\min", [ a; b ] -> if compared Le a b then a else b
  | "\\max", [ a; b ] -> if compared Ge a b then a else b
  | "\\is_finite", [ Float x ] -> of_bool (Float.is_finite x)
  | "\\is_NaN", [ Float x ] -> of_bool (Float.is_nan x)
  | _ -> raise Unsupported

let users =
  lazy (List.filter_map (function Dfun_or_pred (info, _) -> Some info | _ -> None) (Funcs.user_annotations ()))

let is_of_libc info = not (List.memq info (Lazy.force users))
