module type ALGEBRA = sig
  type term
  type prop

  val constant : Z.t -> term
  val literal : term -> Z.t option
  val add : term -> term -> term
  val multiply : term -> term -> term
  val le : term -> term -> prop
  val equal : term -> term -> prop
  val all : prop list -> prop
  val implies : prop -> prop -> prop
  val negate : prop -> prop

  val quotient : term -> Z.t -> term

  val bitwise_and : term -> term -> term

  val bit : term -> int -> prop
end

type 'term operation =
  | And of 'term * 'term
  | Or of 'term * 'term
  | Xor of 'term * 'term
  | Not of 'term
  | Shift_left of 'term * 'term
  | Shift_right of 'term * 'term
  | Wrap of { signed : bool; bits : int; operand : 'term }
  | Product of 'term * 'term
  | Quotient of 'term * 'term
  | Remainder of 'term * 'term

let power n = Z.shift_left Z.one n

(* The ranges of bits that are set, each from its first to just past its last. *)
let rec runs mask =
  if Z.sign mask = 0 then []
  else
    let low = Z.trailing_zeros mask in
    let high = Z.trailing_zeros (Z.add mask (power low)) in
    (low, high) :: runs (Z.shift_left (Z.shift_right mask high) high)

module Make (A : ALGEBRA) = struct
  open A

  let int n = constant (Z.of_int n)
  let zero = int 0
  let times n x = multiply (constant n) x
  let ( + ) = add
  let ( - ) a b = a + times Z.minus_one b
  let ( === ) = equal
  let ( ==> ) premises claim = implies (all premises) claim
  let lt a b = le (a + int 1) b
  let within low x high = all [ le (constant low) x; lt x (constant high) ]
  let iff a b = all [ implies a b; implies b a ]
  let either a b = implies (negate a) b
  let above n x = if n = 0 then x else quotient x (power n)

  let masked x mask =
    let run (low, high) = times (power low) (above low x) - times (power high) (above high x) in
    let of_runs mask = List.fold_left (fun sum r -> sum + run r) zero (runs mask) in
    if Z.sign mask >= 0 then of_runs mask else x - of_runs (Z.lognot mask)

  let about_and ~cuts x y =
    let both = bitwise_and x y in
    let of_one x y =
      let apart n = [ x === times (power n) (above n x); within Z.zero y (power n) ] ==> (both === zero) in
      match (literal x, literal y) with
      | _, Some mask -> [ both === masked x mask ]
      | Some _, None -> []
      | None, None ->
        ([ le zero x ] ==> all [ le zero both; le both x ])
        :: ([ lt y zero ] ==> all [ le both x; lt (x + y) both ])
        :: List.map apart cuts
    in
    let closed n =
      let fits low v = within low v (power n) and results = [ both; x + y - both; x + y - both - both ] in
      List.map (fun low -> [ fits low x; fits low y ] ==> all (List.map (fits low) results)) [ Z.zero; Z.neg (power n) ]
    in
    of_one x y @ of_one y x @ List.concat_map closed cuts

  (* The claim for each count that the term may be. *)
  let by_count ~below count claim =
    match literal count with
    | Some n -> if Z.sign n >= 0 && Z.lt n (Z.of_int 256) then [ claim (Z.to_int n) ] else []
    | None -> List.init below (fun n -> [ count === int n ] ==> claim n)

  let about_product ~bounds x y product =
    let corner a b =
      let plane = times a y + times b x - constant (Z.mul a b) and a = constant a and b = constant b in
      [
        [ le a x; le b y ] ==> le plane product;
        [ le x a; le y b ] ==> le plane product;
        [ le a x; le y b ] ==> le product plane;
        [ le x a; le b y ] ==> le product plane;
      ]
    in
    let points v = List.sort_uniq Z.compare (Z.zero :: Z.one :: bounds v) in
    List.concat_map (fun a -> List.concat_map (corner a) (points y)) (points x)

  (* [claim] is given the quotient. *)
  let by_constant x divisor claim =
    [ [ le zero x ] ==> claim (quotient x divisor); [ le x zero ] ==> claim (zero - quotient (zero - x) divisor) ]

  let linear ~cuts ~bounds operation result =
    let positive y = Option.bind (literal y) (fun d -> if Z.sign d > 0 then Some d else None) in
    match operation with
    | And (x, y) -> (result === bitwise_and x y) :: about_and ~cuts x y
    | Or (x, y) -> (result === x + y - bitwise_and x y) :: about_and ~cuts x y
    | Xor (x, y) -> (result === x + y - times (Z.of_int 2) (bitwise_and x y)) :: about_and ~cuts x y
    | Not x -> [ result === int (-1) - x ]
    | Shift_left (x, count) -> by_count ~below:64 count (fun n -> result === times (power n) x)
    | Shift_right (x, count) when literal count <> None -> by_count ~below:0 count (fun n -> result === above n x)
    | Shift_right (x, count) ->
      ([ le zero x; le zero count ] ==> all [ le zero result; le result x ])
      :: by_count ~below:64 count (fun n -> within Z.zero (x - times (power n) result) (power n))
    | Wrap { signed; bits; operand } ->
      let raised = if signed then operand + constant (power (pred bits)) else operand in
      [ result === operand - times (power bits) (above bits raised) ]
    | Product (x, y) -> about_product ~bounds x y result
    | Quotient (x, y) -> (
        match positive y with
        | Some d -> by_constant x d (equal result)
        | None ->
          let rest = x - multiply y result in
          [ [ le zero x; lt zero y ] ==> all [ le zero result; le result x; le zero rest; lt rest y ] ])
    | Remainder (x, y) -> (
        match positive y with
        | Some d -> by_constant x d (fun q -> result === x - times d q)
        | None ->
          [
            [ le zero x; lt zero y ] ==> all [ le zero result; le result x; lt result y ];
            [ le zero x; lt x y ] ==> (result === x);
            [ le y x; lt x (y + y) ] ==> (result === x - y);
          ])

  let ordered ~factor a b =
    let of_pair a b =
      [
        [ le zero factor; le a b ] ==> le (multiply a factor) (multiply b factor);
        [ le zero factor; lt a b ] ==> le (multiply a factor + factor) (multiply b factor);
      ]
    in
    of_pair a b @ of_pair b a

  let never = negate (all [])
  let each ~width claim = all (List.init width claim)

  let bitwise ~width operation result =
    let is expected = each ~width (fun i -> iff (bit result i) (expected i)) in
    match operation with
    | And (x, y) -> [ is (fun i -> all [ bit x i; bit y i ]) ]
    | Or (x, y) -> [ is (fun i -> either (bit x i) (bit y i)) ]
    | Xor (x, y) -> [ is (fun i -> negate (iff (bit x i) (bit y i))) ]
    | Not x -> [ is (fun i -> negate (bit x i)) ]
    | Shift_left (x, count) ->
      by_count ~below:width count (fun n -> is (fun i -> if i < n then never else bit x (Int.sub i n)))
    | Shift_right (x, count) ->
      let moved n i =
        if Int.add i n < width then iff (bit result i) (bit x (Int.add i n))
        else [ within (Z.neg (power width)) x (power width) ] ==> iff (bit result i) (lt x zero)
      in
      by_count ~below:width count (fun n -> each ~width (moved n))
    | Wrap { signed; bits; operand } ->
      [ is (fun i -> if i < bits then bit operand i else if signed then bit operand (pred bits) else never) ]
    | Product _ | Quotient _ | Remainder _ -> []

  let ranges ~width x =
    let fits n =
      let is_clear i = if i < n then all [] else negate (bit x i) in
      iff (within Z.zero x (power n)) (all [ above width x === zero; each ~width is_clear ])
    in
    let is_signed = within (Z.neg (power (pred width))) x (power (pred width)) in
    ([ is_signed ] ==> iff (lt x zero) (bit x (pred width)))
    :: List.map fits (List.filter (fun n -> n < width) [ 0; 1; 8; 16; 32 ])

  let equality ~width x y =
    iff (x === y) (all [ above width x === above width y; each ~width (fun i -> iff (bit x i) (bit y i)) ])

  let bit_value x count ~holds =
    by_count ~below:0 count (fun n -> iff holds (above n x - times (Z.of_int 2) (above (succ n) x) === int 1))

  let bit_test ~width x count ~holds = by_count ~below:width count (fun n -> iff holds (bit x n))
end
