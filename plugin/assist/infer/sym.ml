type version = int

let pre = 0
let now = -1
let loop_entry = -2
let last_number = ref 0

let fresh () =
  incr last_number;
  !last_number

type sort = Integer of Cil_types.ikind | Pointer | Flag
type scope = Global | Formal | Local
type var = { id : int; name : string; scope : scope }

type t =
  | Num of Z.t
  | Sum of (t * Z.t) list * Z.t
  | Product of t list
  | Op of string * t * t
  | Wrap of Cil_types.ikind * t
  | Ite of t * t * t
  | Read of version * loc * sort
  | Addr of loc
  | Null
  | Distance of t * t
  | Bound of int
  | App of string * t list
  | Range of t * t
  | Bool of bool
  | Le of t
  | Eq of t
  | Same of t * t
  | Holds of string * t list
  | Not of t
  | And of t list
  | Or of t list
  | Implies of t * t
  | Forall of int * t
  | Exists of int * t
  | Valid of bool * loc
  | Apart of loc * loc

and loc = { root : root; path : step list }
and root = Var of var | Target of t | Returned
and step = Field of string | Index of t * Z.t option

exception Unsupported of string

let distinct items = List.rev (List.fold_left (fun seen x -> if List.mem x seen then seen else x :: seen) [] items)
let int n = Num (Z.of_int n)
let linear = function Num n -> ([], n) | Sum (terms, n) -> (terms, n) | atom -> ([ (atom, Z.one) ], Z.zero)

let of_linear terms n =
  match List.filter (fun (_, c) -> Z.sign c <> 0) terms with
  | [] -> Num n
  | [ (atom, c) ] when Z.equal c Z.one && Z.sign n = 0 -> atom
  | terms -> Sum (terms, n)

let add a b =
  let rec merge xs ys =
    match (xs, ys) with
    | [], rest | rest, [] -> rest
    | (x, c) :: xs', (y, d) :: ys' ->
      let order = compare x y in
      if order = 0 then (x, Z.add c d) :: merge xs' ys'
      else if order < 0 then (x, c) :: merge xs' ys
      else (y, d) :: merge xs ys'
  in
  let xs, m = linear a and ys, n = linear b in
  of_linear (merge xs ys) (Z.add m n)

let scale factor a =
  let terms, n = linear a in
  of_linear (List.map (fun (atom, c) -> (atom, Z.mul factor c)) terms) (Z.mul factor n)

let neg = scale Z.minus_one
let sub a b = add a (neg b)
let plus a n = add a (int n)

let mul a b =
  let factors = function Product all -> all | atom -> [ atom ] in
  let xs, m = linear a and ys, n = linear b in
  let cross (x, c) =
    List.map (fun (y, d) -> scale (Z.mul c d) (Product (List.sort compare (factors x @ factors y)))) ys
  in
  List.fold_left add (add (scale m b) (scale n (of_linear xs Z.zero))) (List.concat_map cross xs)

let op name a b =
  let is_shift n = Z.sign n >= 0 && Z.lt n (Z.of_int 128) in
  match (name, a, b) with
  | "/", Num x, Num y when Z.sign y <> 0 -> Num (Z.div x y)
  | "%", Num x, Num y when Z.sign y <> 0 -> Num (Z.rem x y)
  | "&", Num x, Num y -> Num (Z.logand x y)
  | "|", Num x, Num y -> Num (Z.logor x y)
  | "^", Num x, Num y -> Num (Z.logxor x y)
  | "<<", Num x, Num y when is_shift y -> Num (Z.shift_left x (Z.to_int y))
  | ">>", Num x, Num y when is_shift y -> Num (Z.shift_right x (Z.to_int y))
  | _ -> Op (name, a, b)

let limits (kind : Cil_types.ikind) =
  let power bits = Z.shift_left Z.one bits and bits = Cil.bitsSizeOfInt kind in
  if kind = IBool then (Z.zero, Z.one)
  else if Cil.isSigned kind then (Z.neg (power (bits - 1)), Z.pred (power (bits - 1)))
  else (Z.zero, Z.pred (power bits))

let wrap kind a =
  let low, high = limits kind in
  match a with Num n -> Num (Z.add low (Z.erem (Z.sub n low) (Z.succ (Z.sub high low)))) | _ -> Wrap (kind, a)

let coefficient atom e = Option.value (List.assoc_opt atom (fst (linear e))) ~default:Z.zero

let solve_for atom e =
  let c = coefficient atom e in
  if Z.equal (Z.abs c) Z.one then Some (sub atom (scale c e)) else None

let rec not_ = function
  | Bool b -> Bool (not b)
  | Not p -> p
  | Le e -> Le (sub (int 1) e)
  | And all -> disj (List.map not_ all)
  | Or all -> conj (List.map not_ all)
  | Implies (a, b) -> conj [ a; not_ b ]
  | Forall (k, p) -> Exists (k, not_ p)
  | Exists (k, And (_ :: _ :: _ as all)) ->
    let reversed = List.rev all in
    Forall (k, Implies (conj (List.rev (List.tl reversed)), not_ (List.hd reversed)))
  | Exists (k, p) -> Forall (k, not_ p)
  | p -> Not p

and connect ~unit ~parts ~make all =
  let all = distinct (List.filter (( <> ) (Bool unit)) (List.concat_map parts all)) in
  let is_opposed = function (Le _ | Not _) as p -> List.mem (not_ p) all | _ -> false in
  if List.mem (Bool (not unit)) all || List.exists is_opposed all then Bool (not unit)
  else match all with [] -> Bool unit | [ p ] -> p | _ -> make all

and conj all = connect ~unit:true ~parts:(function And ps -> ps | p -> [ p ]) ~make:(fun ps -> And ps) all
and disj all = connect ~unit:false ~parts:(function Or ps -> ps | p -> [ p ]) ~make:(fun ps -> Or ps) all

let rec implies a b =
  match (a, b) with
  | Bool true, _ -> b
  | Bool false, _ | _, Bool true -> Bool true
  | _, Bool false -> not_ a
  | _, Implies (c, d) -> implies (conj [ a; c ]) d
  | _ -> if a = b then Bool true else Implies (a, b)

let is_formula = function
  | Bool _ | Le _ | Eq _ | Same _ | Holds _ | Not _ | And _ | Or _ | Implies _ | Forall _ | Exists _ | Valid _
  | Apart _
  | Read (_, _, Flag) ->
    true
  | _ -> false

let rec ite c a b =
  match (c, a, b) with
  | Bool chosen, _, _ -> if chosen then a else b
  | _ when a = b -> a
  | Not c, _, _ -> ite c b a
  | _, Bool true, _ -> disj [ c; b ]
  | _, Bool false, _ -> conj [ not_ c; b ]
  | _, _, Bool true -> disj [ not_ c; a ]
  | _, _, Bool false -> conj [ c; a ]
  | _ when is_formula a -> conj [ implies c a; implies (not_ c) b ]
  | _ -> Ite (c, a, b)

let rec has_constant_arms = function
  | Num _ -> true
  | Ite (_, a, b) -> has_constant_arms a && has_constant_arms b
  | _ -> false

let rec compare_to_zero ~decide ~make e =
  match linear e with
  | [], n -> Bool (decide (Z.sign n))
  | [ ((Ite (c, a, b) as choice), factor) ], n when has_constant_arms choice ->
    let arm value = compare_to_zero ~decide ~make (add (scale factor value) (Num n)) in
    ite c (arm a) (arm b)
  | (_, first) :: _, _ -> make first e

let le a b = compare_to_zero ~decide:(fun sign -> sign <= 0) ~make:(fun _ e -> Le e) (sub a b)

let eq a b =
  compare_to_zero ~decide:(( = ) 0) ~make:(fun first e -> Eq (if Z.sign first < 0 then neg e else e)) (sub a b)

let lt a b = le (plus a 1) b
let ne a b = not_ (eq a b)
let between low x high = conj [ le low x; le x high ]
let indices loc = List.filter_map (function Index (i, _) -> Some i | Field _ -> None) loc.path

let with_indices loc values =
  let step values = function
    | Index (_, length) -> (List.tl values, Index (List.hd values, length))
    | field -> (values, field)
  in
  { loc with path = snd (List.fold_left_map step values loc.path) }

let extend loc steps = { loc with path = loc.path @ steps }
let ends = function Range (low, high) -> (low, high) | i -> (i, i)
let deref = function Addr loc -> loc | pointer -> { root = Target pointer; path = [ Index (int 0, None) ] }

let address = function
  | { root = Target pointer; path = [ Index (Num n, _) ] } when Z.sign n = 0 -> pointer
  | loc -> Addr loc

let shift loc by =
  match (List.rev loc.path, by) with
  | Index (i, length) :: rest, Range (low, high) ->
    { loc with path = List.rev (Index (Range (add i low, add i high), length) :: rest) }
  | Index (i, length) :: rest, _ -> { loc with path = List.rev (Index (add i by, length) :: rest) }
  | _ -> loc

let shape loc = with_indices loc (List.map (fun _ -> int 0) (indices loc))
let is_object = function Addr { root = Var _; _ } -> true | _ -> false
let is_private loc = match loc.root with Var { scope = Local | Formal; _ } | Returned -> true | _ -> false

let rec same a b =
  match (a, b) with
  | Ite (c, x, y), other | other, Ite (c, x, y) -> ite c (same x other) (same y other)
  | _ when a = b -> Bool true
  | Null, p | p, Null -> ( match p with Addr _ -> Bool false | _ -> Same (p, Null))
  | _ ->
    let x = deref a and y = deref b in
    if shape x = shape y then conj (List.map2 eq (indices x) (indices y))
    else if x.root = y.root || (is_object a && is_object b) then Bool false
    else Same (min a b, max a b)

let distance a b =
  let x = deref a and y = deref b in
  match (List.rev (indices x), List.rev (indices y)) with
  | i :: _, j :: _ when shape x = shape y -> sub i j
  | _ -> Distance (a, b)

let valid ~write loc =
  let within = function
    | Index (i, Some length) ->
      let low, high = ends i in
      conj [ le (int 0) low; lt high (Num length) ]
    | _ -> Bool true
  in
  let is_empty = disj (List.map (fun i -> lt (snd (ends i)) (fst (ends i))) (indices loc)) in
  let in_bounds = implies (not_ is_empty) (conj (List.map within loc.path)) in
  match (loc.root, loc.path) with
  | Target Null, _ -> is_empty
  | Target _, first :: _ -> conj [ Valid (write, { loc with path = [ first ] }); in_bounds ]
  | _ -> in_bounds

let apart a b =
  let rec diverge xs ys =
    match (xs, ys) with
    | Field f :: xs, Field g :: ys -> if f = g then diverge xs ys else Bool true
    | Index (i, _) :: xs, Index (j, _) :: ys ->
      let (a, b), (c, d) = (ends i, ends j) in
      disj [ lt b c; lt d a; lt b a; lt d c; diverge xs ys ]
    | _ -> Bool false
  in
  match (a.root, b.root) with
  | x, y when x = y -> diverge a.path b.path
  | Var _, Var _ | Target Null, _ | _, Target Null -> Bool true
  | _ -> if is_private a || is_private b then Bool true else Apart (a, b)

let has_value sort cell value =
  match sort with Integer _ -> eq cell value | Pointer -> same cell value | Flag -> implies value cell

let in_loc loc = (match loc.root with Target pointer -> [ pointer ] | _ -> []) @ indices loc

let children = function
  | Num _ | Null | Bound _ | Bool _ -> []
  | Sum (terms, _) -> List.map fst terms
  | Product all | App (_, all) | Holds (_, all) | And all | Or all -> all
  | Op (_, a, b) | Distance (a, b) | Range (a, b) | Same (a, b) | Implies (a, b) -> [ a; b ]
  | Wrap (_, a) | Le a | Eq a | Not a | Forall (_, a) | Exists (_, a) -> [ a ]
  | Ite (c, a, b) -> [ c; a; b ]
  | Read (_, loc, _) | Addr loc | Valid (_, loc) -> in_loc loc
  | Apart (a, b) -> in_loc a @ in_loc b

let rec has test e = test e || List.exists (has test) (children e)
let mentions part = has (( = ) part)
let has_version test = has (function Read (version, _, _) -> test version | _ -> false)
let is_initial e = not (has_version (( <> ) pre) e)
let has_quantifier = has (function Forall _ | Exists _ -> true | _ -> false)
let rec size e = List.fold_left (fun total child -> total + size child) 1 (children e)

let subterms e =
  let rec collect found e = List.fold_left collect (e :: found) (children e) in
  List.rev (collect [] e)

let forall k p = if mentions (Bound k) p then Forall (k, p) else p
let exists k p = if mentions (Bound k) p then Exists (k, p) else p

let rec conjuncts = function
  | Bool true -> []
  | And all -> List.concat_map conjuncts all
  | Implies (a, b) -> List.map (implies a) (conjuncts b)
  | Forall (k, p) -> List.map (forall k) (conjuncts p)
  | p -> [ p ]

let map_loc f loc =
  let loc = with_indices loc (List.map f (indices loc)) in
  match (loc.root, loc.path) with
  | Target pointer, Index (i, _) :: rest -> extend (shift (deref (f pointer)) i) rest
  | _ -> loc

let map f e =
  match e with
  | Num _ | Null | Bound _ | Bool _ -> e
  | Sum (terms, n) -> List.fold_left (fun total (atom, c) -> add total (scale c (f atom))) (Num n) terms
  | Product all -> List.fold_left (fun total factor -> mul total (f factor)) (int 1) all
  | Op (name, a, b) -> op name (f a) (f b)
  | Wrap (kind, a) -> wrap kind (f a)
  | Ite (c, a, b) -> ite (f c) (f a) (f b)
  | Read (version, loc, sort) -> Read (version, map_loc f loc, sort)
  | Addr loc -> address (map_loc f loc)
  | Distance (a, b) -> distance (f a) (f b)
  | App (name, args) -> App (name, List.map f args)
  | Holds (name, args) -> Holds (name, List.map f args)
  | Range (a, b) -> Range (f a, f b)
  | Le a -> le (f a) (int 0)
  | Eq a -> eq (f a) (int 0)
  | Same (a, b) -> same (f a) (f b)
  | Not p -> not_ (f p)
  | And all -> conj (List.map f all)
  | Or all -> disj (List.map f all)
  | Implies (a, b) -> implies (f a) (f b)
  | Forall (k, p) -> forall k (f p)
  | Exists (k, p) -> exists k (f p)
  | Valid (write, loc) -> valid ~write (map_loc f loc)
  | Apart (a, b) -> apart (map_loc f a) (map_loc f b)

let rec rewrite f e = match f e with Some other -> other | None -> map (rewrite f) e
let replace part ~by e = if mentions part e then rewrite (fun sub -> if sub = part then Some by else None) e else e

(* A cell behind a choice of pointers is a choice of cells. *)
let rec read_through f version loc sort =
  match loc.root with
  | Target (Ite (c, a, b) as choice) ->
    let through pointer = read_through f version (map_loc (fun e -> if e = choice then pointer else e) loc) sort in
    ite c (through a) (through b)
  | _ -> f version loc sort

let rec map_reads f e =
  match e with
  | Read (version, loc, sort) -> read_through f version (map_reads_in_loc f loc) sort
  | _ -> map (map_reads f) e

and map_reads_in_loc f loc = map_loc (map_reads f) loc
