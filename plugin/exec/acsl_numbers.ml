open Cil_types

type t = Int of Number.t | Real of Q.t | Float of float | Pointer of Datum.scalar | Composite of (int * Datum.cell) list

let unknown () = raise (Datum.Unsupported "a term")
let to_int = function Int n -> n | _ -> unknown ()
let to_pointer = function Pointer pointer -> pointer | _ -> unknown ()
let exactly n = match Number.constant n with Some n -> n | None -> unknown ()

let to_real = function
  | Int n -> Q.of_bigint (exactly n)
  | Real x -> x
  | Float x when Float.is_finite x -> Q.of_float x
  | _ -> unknown ()

let is_true = function
  | Int n -> Number.nonzero n
  | Pointer pointer -> Number.not_ (Datum.is_null pointer)
  | other -> Number.of_bool (Q.sign (to_real other) <> 0)

let of_datum typ (datum : Datum.t) =
  match (datum, Object_type.of_typ typ) with
  | Aggregate cells, _ -> Composite cells
  | Scalar scalar, Floating size -> Float (Floats.of_bits ~size (exactly scalar.number))
  | Scalar scalar, Pointer -> Pointer scalar
  | Scalar scalar, _ -> Int scalar.number

let of_literal real =
  if real.r_lower = real.r_upper then Real (Q.of_float real.r_nearest)
  else try Real (Q.of_string real.r_literal) with Invalid_argument _ -> unknown ()

let constant t =
  match (Logic_utils.constFoldTermToInt t, t.term_node) with
  | Some n, _ -> Int (Number.of_z n)
  | None, (TConst _ | TDataCons (_, [])) when Show.term t = "\\true" -> Int Number.one
  | None, (TConst _ | TDataCons (_, [])) when Show.term t = "\\false" -> Int Number.zero
  | _ -> unknown ()

let choose test a b =
  match (a, b) with
  | Int a, Int b -> Int (Number.choose test a b)
  | Pointer a, Pointer b -> Pointer (Datum.choose test a b)
  | _ -> unknown ()

let unary op a =
  match (op, a) with
  | LNot, _ -> Int (Number.not_ (is_true a))
  | BNot, _ -> Int (Number.sub (Number.of_int (-1)) (to_int a))
  | Neg, Int n -> Int (Number.sub Number.zero n)
  | Neg, _ -> Real (Q.neg (to_real a))

let of_integers ~needs op a b =
  let count () =
    let low = Z.zero and high = Z.of_int (if Option.is_some (Number.constant b) then 4096 else 64) in
    needs (Number.between ~low ~high b);
    Number.narrow ~low ~high b
  and divisor () =
    needs (Number.nonzero b);
    b
  and bits n = max (Z.numbits (Number.low n)) (Z.numbits (Number.high n)) in
  match op with
  | PlusA -> Number.add a b
  | MinusA -> Number.sub a b
  | Mult when bits a + bits b <= 4096 -> Number.mul a b
  | Div -> Number.quot a (divisor ())
  | Mod -> Number.rem a (divisor ())
  | Shiftlt -> Number.shift_left a (count ())
  | Shiftrt -> Number.shift_right a (count ())
  | BAnd -> Number.logand a b
  | BOr -> Number.logor a b
  | BXor -> Number.logxor a b
  | _ -> unknown ()

let of_reals op a b =
  match op with
  | PlusA -> Q.add a b
  | MinusA -> Q.sub a b
  | Mult -> Q.mul a b
  | Div when Q.sign b <> 0 -> Q.div a b
  | _ -> unknown ()

let compared ~needs op a b =
  match (a, b) with
  | Int a, Int b -> Operations.compare op a b
  | Pointer a, Pointer b when op = Eq || op = Ne ->
    (* One that was made from an integer may be the address of any object. *)
    let is_known (p : Datum.scalar) = Number.any (Datum.is_null p :: List.map fst p.targets) in
    let are_known = Number.both (is_known a) (is_known b) in
    needs (Number.any [ Operations.are_related a b; Datum.is_null a; Datum.is_null b; are_known ]);
    (if op = Eq then Fun.id else Number.not_) (Operations.are_equal a b)
  | Pointer a, Pointer b ->
    needs (Datum.in_one_block a b);
    Operations.compare op a.number b.number
  | _ -> Operations.compare op (Number.of_int (Q.compare (to_real a) (to_real b))) Number.zero

let binary ~needs op a b =
  match (op, a, b) with
  | (Lt | Le | Gt | Ge | Eq | Ne), _, _ -> Int (compared ~needs op a b)
  | _, Int a, Int b -> Int (of_integers ~needs op a b)
  | _ -> Real (of_reals op (to_real a) (to_real b))

let to_c typ value =
  match (Object_type.of_typ typ, value) with
  | Integer { is_bool = true; _ }, _ -> Int (is_true value)
  | Integer { bits; signed; _ }, Int n -> Int (Number.wrap ~signed ~bits n)
  | Integer { bits; signed; _ }, (Real _ | Float _) ->
    let whole = Q.to_bigint (to_real value) and low, high = Object_type.limits ~bits ~signed in
    if Z.leq low whole && Z.leq whole high then Int (Number.of_z whole) else unknown ()
  | Floating size, Float x -> Float (Floats.of_bits ~size (exactly (Floats.to_bits ~size x)))
  | Floating size, (Int _ | Real _) ->
    let rounded = Float (Floats.of_bits ~size (exactly (Floats.to_bits ~size (Q.to_float (to_real value))))) in
    (* By way of a double, a float is rounded twice unless the double is exact. *)
    if size = 8 || Q.equal (Q.of_float (Q.to_float (to_real value))) (to_real value) then rounded else unknown ()
  | Pointer, Int n when Number.is_false n -> Pointer Datum.null
  | Pointer, Pointer _ | Composite, Composite _ -> value
  | _ -> unknown ()

let coerce typ value =
  match (typ, value) with
  | Linteger, Int _ -> value
  | Lreal, _ -> Real (to_real value)
  | Ctype typ, _ -> to_c typ value
  | _ when List.mem (Show.with_printer Printer.pp_logic_type typ) [ "boolean"; "𝔹" ] -> Int (is_true value)
  | _ -> unknown ()

let builtin name args =
  let pick op a b yes no =
    let test = compared ~needs:ignore op a b in
    if Number.is_true test then yes else if Number.is_false test then no else choose test yes no
  in
  match (name, args) with
  | "\\abs", [ a ] -> pick Lt a (Int Number.zero) (unary Neg a) a
  | "\\min", [ a; b ] -> pick Le a b a b
  | "\\max", [ a; b ] -> pick Ge a b a b
  | "\\floor", [ a ] -> Int (Number.of_z (Z.fdiv (Q.num (to_real a)) (Q.den (to_real a))))
  | "\\ceil", [ a ] -> Int (Number.of_z (Z.cdiv (Q.num (to_real a)) (Q.den (to_real a))))
  | "\\is_finite", [ Float x ] -> Int (Number.of_bool (Float.is_finite x))
  | "\\is_NaN", [ Float x ] -> Int (Number.of_bool (Float.is_nan x))
  | _ -> unknown ()

let users =
  lazy (List.filter_map (function Dfun_or_pred (info, _) -> Some info | _ -> None) (Funcs.user_annotations ()))

let is_of_libc info = not (List.memq info (Lazy.force users))
