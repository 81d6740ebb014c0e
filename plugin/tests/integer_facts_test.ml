(* Each fact is evaluated on numbers, where Zarith says what the operation gives. *)

open Harness

module Numbers = struct
  type term = { value : Z.t; is_literal : bool }
  type prop = bool

  let constant value = { value; is_literal = true }
  let unknown value = { value; is_literal = false }
  let literal t = if t.is_literal then Some t.value else None
  let add a b = unknown (Z.add a.value b.value)
  let multiply a b = unknown (Z.mul a.value b.value)
  let le a b = Z.leq a.value b.value
  let equal a b = Z.equal a.value b.value
  let all = List.for_all Fun.id
  let implies a b = (not a) || b
  let negate = not
  let quotient a divisor = unknown (Z.fdiv a.value divisor)
  let bitwise_and a b = unknown (Z.logand a.value b.value)
  let bit a rank = Z.testbit a.value rank
end

module Facts = Integer_facts.Make (Numbers)

let number random =
  let int = Random.State.int random in
  let any bits =
    List.fold_left (fun n _ -> Z.add (Z.shift_left n 1) (Z.of_int (int 2))) Z.zero (List.init bits Fun.id)
  in
  let edge = Z.add (Z.shift_left Z.one (pick random [ 0; 7; 8; 15; 16; 31; 32; 63; 64 ])) (Z.of_int (int 5 - 2)) in
  let size = pick random [ edge; Z.of_int (int 70); any (int 70); Z.shift_left (any 8) (int 60) ] in
  if int 4 = 0 then Z.neg size else size

let term random : Numbers.term = { value = number random; is_literal = Random.State.bool random }

(* Where C or WP leaves the result open, it is anything. *)
let operation random : Numbers.term Integer_facts.operation * Z.t =
  let x = term random and y = term random and open_result = number random in
  let count : Numbers.term = { value = Z.of_int (Random.State.int random 80 - 5); is_literal = y.is_literal } in
  let shifted by = if Z.sign count.value < 0 then open_result else by x.value (Z.to_int count.value) in
  let divided by = if Z.sign y.value = 0 then open_result else by x.value y.value in
  let signed = Random.State.bool random and bits = pick random [ 8; 16; 32; 64 ] in
  pick random
    [
      (Integer_facts.And (x, y), Z.logand x.value y.value);
      (Or (x, y), Z.logor x.value y.value);
      (Xor (x, y), Z.logxor x.value y.value);
      (Not x, Z.lognot x.value);
      (Shift_left (x, count), shifted Z.shift_left);
      (Shift_right (x, count), shifted Z.shift_right);
      (Wrap { signed; bits; operand = x }, (if signed then Z.signed_extract else Z.extract) x.value 0 bits);
      (Product (x, y), Z.mul x.value y.value);
      (Quotient (x, y), divided Z.div);
      (Remainder (x, y), divided Z.rem);
    ]

let facts random operation result =
  let cuts = some random ~most:4 (fun () -> 1 + Random.State.int random 64) and result = Numbers.unknown result in
  let bounds _ = some random ~most:2 (fun () -> number random) in
  Facts.linear ~cuts ~bounds operation result @ Facts.bitwise ~width:(pick random [ 32; 64 ]) operation result

let hold random =
  for _ = 1 to 10 do
    let operation, result = operation random in
    check "a fact about an operation is false" (Numbers.all (facts random operation result))
  done

let others_hold random =
  let x = term random and width = pick random [ 32; 64 ] and rank = Random.State.int random 70 in
  let y = pick random [ x; term random; Numbers.unknown (Z.logxor x.value (Z.shift_left Z.one rank)) ] in
  let count : Numbers.term = { value = Z.of_int rank; is_literal = Random.State.bool random } in
  let holds = Z.testbit x.value rank in
  check "equality" (Facts.equality ~width x y);
  check "ranges" (Numbers.all (Facts.ranges ~width x));
  check "order" (Numbers.all (Facts.ordered ~factor:(term random) x y));
  check "one bit" (Numbers.all (Facts.bit_value x count ~holds @ Facts.bit_test ~width x count ~holds))

let refute_a_wrong_result random =
  match operation random with
  | ((And _ | Or _ | Xor _ | Not _ | Wrap _) as operation), result ->
    check "a wrong result passes" (not (Numbers.all (facts random operation (Z.succ result))))
  | _ -> ()

let tests =
  [
    property "the facts about an operation hold" hold;
    property "the facts about bits and order hold" others_hold;
    property "a wrong result breaks one" refute_a_wrong_result;
  ]
