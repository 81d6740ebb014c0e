open Cil_types
open Datum

let sprintf = Printf.sprintf
let shown number = Z.to_string (Number.low number)

let is_true (typ : Object_type.t) scalar =
  match typ with
  | Floating size -> Floats.map ~size scalar.number (fun x -> Number.of_bool (x <> 0.))
  | Pointer -> Number.not_ (is_null scalar)
  | Integer _ | Composite -> Number.nonzero scalar.number

let compare op a b =
  match op with
  | Lt -> Number.less a b
  | Gt -> Number.less b a
  | Le -> Number.at_most a b
  | Ge -> Number.at_most b a
  | Eq -> Number.equal a b
  | _ -> Number.not_ (Number.equal a b)

(* C11 6.5p5. *)
let fitted (run : Run_state.t) ~text ?(always = false) ~bits ~signed exact =
  let low, high = Object_type.limits ~bits ~signed in
  if if signed then always || Kernel.SignedOverflow.get () else run.settings.strict_unsigned then begin
    Run_state.check run (Number.between ~low ~high exact)
      ~alarm:(if signed then Signed_overflow else Unsigned_overflow)
      (fun () ->
         sprintf "%s overflows: %s does not fit in %s %d-bit integer" (Lazy.force text) (shown exact)
           (if signed then "a signed" else "an unsigned")
           bits);
    Number.narrow ~low ~high exact
  end
  else Number.wrap ~signed ~bits exact

let finite run ~text ~size ~operands result =
  let were_finite = Number.all operands in
  Run_state.note_gap run ~where:(Number.not_ were_finite) "an infinite or undefined floating-point operand";
  Run_state.check run
    (Number.implies were_finite (Floats.is_finite ~size result))
    ~alarm:Not_finite
    (fun () -> Lazy.force text ^ " is infinite or not a number");
  result

let convert run ~text ~(from : Object_type.t) (typ : Object_type.t) scalar =
  match (from, typ) with
  | _, Composite | Pointer, Pointer -> scalar
  | _, Integer { is_bool = true; _ } -> of_number (is_true from scalar)
  | Floating size, Integer { bits; signed; _ } ->
    let low, high = Object_type.limits ~bits ~signed in
    (* C11 6.3.1.4p1. *)
    let whole =
      Floats.map ~size scalar.number (fun x -> Number.of_z (if Float.is_finite x then Z.of_float x else Z.succ high))
    in
    Run_state.check run (Number.between ~low ~high whole) ~alarm:Float_to_int (fun () ->
        sprintf "%s converts %g to an integer type that cannot hold it" (Lazy.force text)
          (Floats.of_bits ~size (Number.low scalar.number)));
    of_number (Number.narrow ~low ~high whole)
  | Floating size, Floating target when target < size ->
    let rounded = Floats.map ~size scalar.number (Floats.to_bits ~size:target) in
    of_number (finite run ~text ~size:target ~operands:[ Floats.is_finite ~size scalar.number ] rounded)
  | Floating size, Floating target -> of_number (Floats.map ~size scalar.number (Floats.to_bits ~size:target))
  | _, Floating size -> of_number (Floats.by_cases scalar.number (Floats.of_integer ~size))
  | _, (Integer _ | Pointer) -> Access.read_as run typ scalar

let unary run ~text op (typ : Object_type.t) scalar =
  of_number
    (match (op, typ) with
     | LNot, _ -> Number.not_ (is_true typ scalar)
     | Neg, Floating size -> Floats.map ~size scalar.number (fun x -> Floats.to_bits ~size (-.x))
     | Neg, Integer { bits; signed; _ } -> fitted run ~text ~bits ~signed (Number.sub Number.zero scalar.number)
     | BNot, Integer { bits; signed; _ } -> Number.wrap ~signed ~bits (Number.sub (Number.of_int (-1)) scalar.number)
     | _ -> raise (Unsupported (Lazy.force text)))

let of_floats run ~text op ~size a b =
  let apply compute = Floats.map ~size a (fun x -> Floats.map ~size b (compute x)) in
  let test (holds : float -> float -> bool) = apply (fun x y -> Number.of_bool (holds x y)) in
  let arithmetic compute =
    let operands = List.map (Floats.is_finite ~size) [ a; b ] in
    finite run ~text ~size ~operands (apply (fun x y -> Floats.to_bits ~size (compute x y)))
  in
  match op with
  | PlusA -> arithmetic ( +. )
  | MinusA -> arithmetic ( -. )
  | Mult -> arithmetic ( *. )
  | Div -> arithmetic ( /. )
  | Lt -> test ( < )
  | Gt -> test ( > )
  | Le -> test ( <= )
  | Ge -> test ( >= )
  | Eq -> test ( = )
  | Ne -> test ( <> )
  | _ -> raise (Unsupported (Lazy.force text))

(* C11 6.5.7p3. *)
let shift_count run ~text ~bits count =
  let low = Z.zero and high = Z.of_int (bits - 1) in
  Run_state.check run (Number.between ~low ~high count) ~alarm:Shift (fun () ->
      sprintf "%s shifts a %d-bit value by %s" (Lazy.force text) bits (shown count));
  Number.narrow ~low ~high count

let of_integers run ~text op ~bits ~signed a b =
  let fitted = fitted run ~text ~bits ~signed in
  (* C11 6.5.5: the quotient must exist and fit, for the remainder too. *)
  let quotient () =
    Run_state.check run (Number.nonzero b) ~alarm:Division_by_zero (fun () -> Lazy.force text ^ " divides by zero");
    let low, high = Object_type.limits ~bits ~signed in
    if
      signed
      && not (Number.is_false (Number.both (Number.equal a (Number.of_z low)) (Number.equal b (Number.of_int (-1)))))
    then
      ignore
        (fitted ~always:true
           (Number.choose (Number.equal b (Number.of_int (-1))) (Number.sub Number.zero a) Number.zero));
    Number.narrow ~low ~high (Number.quot a b)
  in
  match op with
  | PlusA -> fitted (Number.add a b)
  | MinusA -> fitted (Number.sub a b)
  | Mult -> fitted (Number.mul a b)
  | Div -> quotient ()
  | Mod ->
    ignore (quotient ());
    Number.rem a b
  | Shiftlt ->
    let count = shift_count run ~text ~bits b in
    if signed && Kernel.LeftShiftNegative.get () then
      Run_state.check run (Number.at_most Number.zero a) ~alarm:Shift (fun () ->
          sprintf "%s shifts the negative value %s to the left" (Lazy.force text) (shown a));
    fitted (Number.shift_left a count)
  | Shiftrt -> Number.shift_right a (shift_count run ~text ~bits b)
  | BAnd -> Number.wrap ~signed ~bits (Number.logand a b)
  | BOr -> Number.wrap ~signed ~bits (Number.logor a b)
  | BXor -> Number.wrap ~signed ~bits (Number.logxor a b)
  | Lt | Gt | Le | Ge | Eq | Ne -> compare op a b
  | _ -> raise (Unsupported (Lazy.force text))

let binary run ~text op (typ : Object_type.t) a b =
  match typ with
  | Floating size -> of_floats run ~text op ~size a b
  | Integer { bits; signed; _ } -> of_integers run ~text op ~bits ~signed a b
  | Pointer | Composite -> raise (Unsupported (Lazy.force text))

let are_related a b = Number.either (in_one_block a b) (Number.not_ (Number.either (has_target a) (has_target b)))
let are_equal a b = Number.both (are_related a b) (Number.equal a.number b.number)

let where test pointer =
  Number.any (List.map (fun (is_it, { block; _ }) -> Number.both is_it (test block)) pointer.targets)

(* C11 6.2.4p2: a pointer to a dead object has no value. A test for null is let through, as compilers do. *)
let check_alive run ~text a b =
  let is_dead = where (fun block -> Number.not_ (Store.is_alive (Run_state.store run) block)) in
  let fails a b = Number.both (is_dead a) (Number.not_ (is_null b)) in
  Run_state.check run
    (Number.not_ (Number.either (fails a b) (fails b a)))
    ~alarm:Dangling
    (fun () -> Lazy.force text ^ " uses a pointer to an object whose life has ended")

(* C11 6.5.6p9 and 6.5.8p5. *)
let distance_for (run : Run_state.t) ~text ~alarm a b =
  let is_elastic = where (fun block -> Number.of_bool (block.origin = Given && run.settings.is_elastic)) in
  let related = are_related a b in
  Run_state.require run
    (Number.implies (Number.either (is_elastic a) (is_elastic b)) related)
    "pointers that need a precondition";
  check_alive run ~text a b;
  Run_state.check run related ~alarm (fun () -> Lazy.force text ^ " relates pointers into different objects");
  let check_inside pointer =
    Access.stretch run ~writing:false pointer ~size:Number.zero;
    let is_outside =
      where (fun block ->
          Number.either (Number.less pointer.number Number.zero) (Number.less block.length pointer.number))
    in
    Run_state.check run
      (Number.implies (is_outside pointer) (Number.equal a.number b.number))
      ~alarm
      (fun () -> Lazy.force text ^ " uses a pointer that has left its object")
  in
  List.iter check_inside [ a; b ];
  Number.sub a.number b.number

(* Between bytes, two members may be subtracted, and a run does not see the casts. So it only concludes nothing. *)
let distance run ~text a b =
  let doubt other (where, region) =
    let outside (first, limit) = Number.either (Number.less other.number first) (Number.less limit other.number) in
    Option.iter
      (fun bounds -> Run_state.note_gap run ~where:(Number.both where (outside bounds)) "a difference across members")
      region.bounds
  in
  List.iter (doubt b) a.targets;
  List.iter (doubt a) b.targets;
  distance_for run ~text ~alarm:Difference a b

(* One literal may be the tail of another. *)
let are_equal_literals run a b =
  let rest (block, offset) =
    let size = Z.to_int (Z.sub (Number.low block.length) offset) in
    List.map
      (fun (at, cell) -> (at, Number.low cell.scalar.number))
      (Store.cells (Run_state.store run) block (Z.to_int offset) ~size)
  in
  match (place a, place b) with
  | Some ((({ origin = Literal; _ } as x), _) as first), Some ((({ origin = Literal; _ } as y), _) as second) ->
    let is_inside (block, offset) = Z.sign offset >= 0 && Z.lt offset (Number.low block.length) in
    x != y && is_inside first && is_inside second
    && Z.sign (Z.min (snd first) (snd second)) = 0
    && rest first = rest second
  | _ -> false

(* The compiler decides it once. *)
let shares_storage run =
  let draw () =
    Run_state.input run ~range:(Z.zero, Z.one) (Other "whether equal literals share their storage") Compat.int_type
  in
  (Libc_state.once run "equal literals" draw).number

let compare_pointers run ~text op a b =
  match op with
  | Eq | Ne ->
    check_alive run ~text a b;
    (* C11 6.5.9p6 and 6.4.5p7: these may be equal or not. *)
    let is_outside pointer =
      let of_block block =
        match block.origin with
        | Code _ | Opaque | Given -> Number.nonzero pointer.number
        | _ ->
          Number.not_
            (Number.both (Number.at_most Number.zero pointer.number) (Number.less pointer.number block.length))
      in
      where of_block pointer
    and is_literal =
      let is_compound block = (not block.writable) && Basics.starts_with ~prefix:"__constr_expr_" block.name in
      where (fun block -> Number.of_bool (block.origin = Literal || is_compound block))
    in
    let may_touch = Number.any [ is_outside a; is_outside b; Number.both (is_literal a) (is_literal b) ] in
    let apart = Number.all [ Number.not_ (are_related a b); Number.not_ (is_null a); Number.not_ (is_null b) ] in
    let is_absolute = Number.not_ (Number.both (has_target a) (has_target b)) in
    Run_state.note_gap run
      ~where:(Number.both apart (Number.either may_touch is_absolute))
      "where objects lie in memory";
    let is_equal = if are_equal_literals run a b then shares_storage run else are_equal a b in
    if op = Eq then is_equal else Number.not_ is_equal
  | _ -> compare op (distance_for run ~text ~alarm:Comparison a b) Number.zero
