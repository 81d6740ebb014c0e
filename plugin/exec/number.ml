type t = Const of Z.t | Node of node
and node = { id : int; op : op; low : Z.t; high : Z.t; step : Z.t; cases : int }
and op = Input | Binary of binary * t * t | Wrap of t | Narrow of t | Not of t | Choose of t * t * t
and binary = Add | Sub | Mul | Quot | Rem | Left | Right | And | Or | Xor | Less | Equal | Both | Either

let of_z n = Const n
let of_int n = Const (Z.of_int n)
let zero = of_int 0
let one = of_int 1
let of_bool holds = if holds then one else zero
let low = function Const n -> n | Node node -> node.low
let high = function Const n -> n | Node node -> node.high
let step = function Const _ -> Z.zero | Node node -> node.step
let constant = function Const n -> Some n | Node _ -> None
let same a b = match (a, b) with Const a, Const b -> Z.equal a b | Node a, Node b -> a == b | _ -> false
let is_false = function Const n -> Z.sign n = 0 | Node _ -> false
let is_true = function Const n -> Z.sign n <> 0 | Node _ -> false
let is_one = same one

(* How many constants a term chooses among; 0 for any other term, and for one with too many. *)
let case_count = function Const _ -> 1 | Node node -> node.cases
let most_cases = 16

(* Equal terms are one node, so that a merge sees what two paths left alike. *)
type key = Value of Z.t | Id of int

let nodes : (int * Z.t * Z.t * key * key * key, t) Hashtbl.t = Hashtbl.create 16
let built = ref 0
let count () = !built

let fresh op ~low ~high ~step ~cases =
  incr built;
  Node { id = !built; op; low; high; step; cases }

let node ?(step = Z.one) ?(cases = 0) op low high =
  if Z.geq low high then Const low
  else
    let k = function Const n -> Value n | Node node -> Id node.id and none = Id 0 in
    let key =
      match op with
      | Binary (operator, a, b) -> (Hashtbl.hash operator, Z.zero, Z.zero, k a, k b, none)
      | Wrap a -> (-1, low, high, k a, none, none)
      | Narrow a -> (-2, low, high, k a, none, none)
      | Not a -> (-3, Z.zero, Z.zero, k a, none, none)
      | Choose (test, a, b) -> (-4, Z.zero, Z.zero, k test, k a, k b)
      | Input -> invalid_arg "an input is never shared"
    in
    match Hashtbl.find_opt nodes key with
    | Some known -> known
    | None ->
      let made = fresh op ~low ~high ~step ~cases in
      Hashtbl.add nodes key made;
      made

let input ~low ~high = if Z.geq low high then Const low else fresh Input ~low ~high ~step:Z.one ~cases:0
let condition op = node op Z.zero Z.one

let not_ = function
  | Const n -> of_bool (Z.sign n = 0)
  | Node { op = Not inner; _ } -> inner
  | test -> condition (Not test)

let are_opposite a b =
  let negates a b = match a with Node { op = Not inner; _ } -> same inner b | _ -> false in
  negates a b || negates b a

let both a b =
  match (a, b) with
  | Const n, other | other, Const n -> if Z.sign n = 0 then zero else other
  | _ -> if same a b then a else if are_opposite a b then zero else condition (Binary (Both, a, b))

let either a b =
  match (a, b) with
  | Const n, other | other, Const n -> if Z.sign n = 0 then other else one
  | _ -> if same a b then a else if are_opposite a b then one else condition (Binary (Either, a, b))

let implies a b = either (not_ a) b
let all = List.fold_left both one
let any = List.fold_left either zero

let rec choose test a b =
  match (test, a, b) with
  | Const n, _, _ -> if Z.sign n <> 0 then a else b
  | _ when same a b -> a
  | Node { op = Not inner; _ }, _, _ -> choose inner b a
  | _, Node { op = Choose (inner, a, _); _ }, _ when same inner test -> choose test a b
  | _, _, Node { op = Choose (inner, _, b); _ } when same inner test -> choose test a b
  | _ when is_one a && is_false b -> test
  | _ when is_false a && is_one b -> not_ test
  | _ ->
    let cases = if case_count a = 0 || case_count b = 0 then 0 else case_count a + case_count b in
    let step = Z.gcd (Z.gcd (step a) (step b)) (Z.sub (low a) (low b)) in
    let cases = if cases > most_cases then 0 else cases in
    node (Choose (test, a, b)) ~step ~cases (Z.min (low a) (low b)) (Z.max (high a) (high b))

let compute operator a b =
  let truth holds = if holds then Z.one else Z.zero in
  (* On an execution that has already failed, a count may be anything. *)
  let count () = Z.to_int (Z.max Z.zero (Z.min b (Z.of_int 4096))) in
  match operator with
  | Add -> Z.add a b
  | Sub -> Z.sub a b
  | Mul -> Z.mul a b
  | Quot -> if Z.sign b = 0 then Z.zero else Z.div a b
  | Rem -> if Z.sign b = 0 then Z.zero else Z.rem a b
  | Left -> Z.shift_left a (count ())
  | Right -> Z.shift_right a (count ())
  | And -> Z.logand a b
  | Or -> Z.logor a b
  | Xor -> Z.logxor a b
  | Less -> truth (Z.lt a b)
  | Equal -> truth (Z.equal a b)
  | Both -> truth (Z.sign a <> 0 && Z.sign b <> 0)
  | Either -> truth (Z.sign a <> 0 || Z.sign b <> 0)

let is_natural t = Z.sign (low t) >= 0
let magnitude t = Z.max (Z.abs (low t)) (Z.abs (high t))
let power n = Z.shift_left Z.one n

(* The range of an operation that is monotone in each operand. *)
let corners operator a b =
  let values =
    List.concat_map (fun x -> [ compute operator x (low b); compute operator x (high b) ]) [ low a; high a ]
  in
  (List.fold_left Z.min (List.hd values) values, List.fold_left Z.max (List.hd values) values)

let range_of_bits operator a b =
  let bits = max (Z.numbits (magnitude a)) (Z.numbits (magnitude b)) in
  match (operator, is_natural a, is_natural b) with
  | And, true, true -> (Z.zero, Z.min (high a) (high b))
  | And, true, false -> (Z.zero, high a)
  | And, false, true -> (Z.zero, high b)
  | _, true, true -> (Z.zero, Z.pred (power bits))
  | _ -> (Z.neg (power bits), Z.pred (power bits))

let rec map_cases change = function
  | Node { op = Choose (test, a, b); _ } -> choose test (map_cases change a) (map_cases change b)
  | leaf -> change leaf

let rec binary operator a b =
  match (a, b) with
  | Const x, Const y -> Const (compute operator x y)
  | Node { cases; _ }, Const _ when cases > 0 -> map_cases (fun a -> binary operator a b) a
  | Const _, Node { cases; _ } when cases > 0 -> map_cases (binary operator a) b
  | _ -> symbolic operator a b

and symbolic operator a b =
  let made ?step (low, high) = node ?step (Binary (operator, a, b)) low high in
  match (operator, a, b) with
  | (Add | Mul | And | Or | Xor | Equal), Const _, _ -> symbolic operator b a
  | (Add | Sub | Or | Xor | Left | Right), _, _ when is_false b -> a
  | (Mul | Quot), _, _ when is_one b -> a
  | Add, Node { op = Binary (Add, a, (Const _ as n)); _ }, Const _ -> binary Add a (binary Add n b)
  | Sub, _, Const n -> binary Add a (Const (Z.neg n))
  | (Sub | Xor | Less), _, _ when same a b -> zero
  | (Add | Sub), _, _ -> made ~step:(Z.gcd (step a) (step b)) (corners operator a b)
  | Mul, _, Const n -> made ~step:(Z.abs (Z.mul n (step a))) (corners Mul a b)
  | Left, _, Const n -> binary Mul a (Const (compute Left Z.one n))
  | (Mul | Left | Right), _, _ -> made (corners operator a b)
  | Quot, _, _ when Z.sign (low b) > 0 || Z.sign (high b) < 0 -> made (corners Quot a b)
  | Quot, _, _ -> made ((if is_natural a && is_natural b then Z.zero else Z.neg (magnitude a)), magnitude a)
  | Rem, _, Const n when is_natural a && Z.sign n > 0 && Z.divisible (step a) n -> Const (Z.rem (low a) n)
  | Rem, _, _ when is_natural a && Z.lt (high a) (low b) -> a
  | Rem, _, _ ->
    let most = Z.min (magnitude a) (Z.max Z.zero (Z.pred (magnitude b))) in
    made ((if is_natural a then Z.zero else Z.neg most), most)
  | And, _, Const mask when is_natural a && Z.geq mask (high a) && Z.popcount (Z.succ mask) = 1 -> a
  | (And | Or | Xor), _, _ -> made (range_of_bits operator a b)
  | Less, _, _ -> if Z.lt (high a) (low b) then one else if Z.geq (low a) (high b) then zero else made (Z.zero, Z.one)
  | Equal, _, _ when same a b -> one
  | Equal, _, _ when Z.lt (high a) (low b) || Z.lt (high b) (low a) -> zero
  | Equal, _, Const n when not (Z.divisible (Z.sub n (low a)) (step a)) -> zero
  | Equal, _, Const n when Z.equal (low a) Z.zero && Z.equal (high a) Z.one -> if Z.sign n = 0 then not_ a else a
  | (Equal | Both | Either), _, _ -> made (Z.zero, Z.one)

let add = binary Add
let sub = binary Sub
let mul = binary Mul
let quot = binary Quot
let rem = binary Rem
let shift_left = binary Left
let shift_right = binary Right
let logand = binary And
let logor = binary Or
let logxor = binary Xor
let less = binary Less
let at_most a b = not_ (less b a)
let equal = binary Equal
let between ~low ~high t = both (at_most (Const low) t) (at_most t (Const high))
let nonzero t = not_ (equal t zero)
let wrapped ~low ~high n = Z.add low (Z.erem (Z.sub n low) (Z.succ (Z.sub high low)))

let rec wrap ~signed ~bits t =
  match t with
  | Const n -> Const (if signed then Z.signed_extract n 0 bits else Z.extract n 0 bits)
  | Node { cases; _ } when cases > 0 -> map_cases (wrap ~signed ~bits) t
  | Node { op; low; high; _ } -> (
      let least = if signed then Z.neg (power (bits - 1)) else Z.zero in
      let most = Z.add least (Z.pred (power bits)) and period n = Z.fdiv (Z.sub n least) (power bits) in
      match op with
      | _ when Z.equal (period low) (period high) -> sub t (Const (Z.mul (period low) (power bits)))
      | Wrap inner when Z.geq (Z.sub high low) (Z.sub most least) -> wrap ~signed ~bits inner
      | _ -> node (Wrap t) least most)

let narrow ~low:least ~high:most t =
  match t with
  | Node { low; high; step; _ } when Z.lt low least || Z.gt high most ->
    let least = if Z.lt low least then Z.add low (Z.mul step (Z.cdiv (Z.sub least low) step)) else low in
    node (Narrow t) ~step least (Z.add least (Z.mul step (Z.fdiv (Z.sub (Z.min high most) least) step)))
  | _ -> t

let cases t =
  let rec from test = function
    | Node { op = Choose (inner, a, b); _ } -> from (both test inner) a @ from (both test (not_ inner)) b
    | leaf -> [ (test, low leaf) ]
  in
  if case_count t = 0 then None else Some (from one t)

let candidates t ~low:least ~high:greatest ~most =
  match cases t with
  | Some all ->
    Some (List.sort_uniq Z.compare (List.filter (fun n -> Z.leq least n && Z.leq n greatest) (List.map snd all)))
  | None ->
    let first = Z.add (low t) (Z.mul (step t) (Z.max Z.zero (Z.cdiv (Z.sub least (low t)) (step t)))) in
    let count = Z.max Z.zero (Z.succ (Z.fdiv (Z.sub (Z.min greatest (high t)) first) (step t))) in
    if Z.gt count (Z.of_int most) then None
    else Some (List.init (Z.to_int count) (fun k -> Z.add first (Z.mul (step t) (Z.of_int k))))

let operands node =
  match node.op with
  | Input -> []
  | Binary (_, a, b) -> [ a; b ]
  | Wrap a | Narrow a | Not a -> [ a ]
  | Choose (test, a, b) -> [ test; a; b ]

(* With a stack of its own: a term is as deep as its run is long. *)
let evaluate of_input =
  let known = Hashtbl.create 256 in
  let value = function Const n -> n | Node node -> Hashtbl.find known node.id in
  let missing = function Node node when not (Hashtbl.mem known node.id) -> Some node | _ -> None in
  let of_node node =
    match node.op with
    | Input -> of_input node
    | Binary (operator, a, b) -> compute operator (value a) (value b)
    | Wrap a -> wrapped ~low:node.low ~high:node.high (value a)
    | Narrow a -> Z.max node.low (Z.min node.high (value a))
    | Not a -> if Z.sign (value a) = 0 then Z.one else Z.zero
    | Choose (test, a, b) -> value (if Z.sign (value test) <> 0 then a else b)
  in
  let rec settle = function
    | [] -> ()
    | node :: rest -> (
        match List.filter_map missing (operands node) with
        | [] ->
          Hashtbl.replace known node.id (of_node node);
          settle rest
        | first -> settle (first @ (node :: rest)))
  in
  fun t ->
    settle (Option.to_list (missing t));
    value t
