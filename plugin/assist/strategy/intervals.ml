open Why3.Term

let power n = Z.shift_left Z.one n
let of_type ~signed bits =
  if signed then (Z.neg (power (bits - 1)), Z.pred (power (bits - 1))) else (Z.zero, Z.pred (power bits))
let anything = (Z.neg (power 200), power 200)
let meet (a, b) (c, d) = (Z.max a c, Z.min b d)

let bounds (sequent : Sequent.t) =
  let stated = Hterm.create 32 in
  let known term = try Hterm.find stated term with Not_found -> anything in
  let rec range term =
    let corners combine x y =
      let (a, b), (c, d) = (range x, range y) in
      let all = [ combine a c; combine a d; combine b c; combine b d ] in
      (List.fold_left Z.min (List.hd all) all, List.fold_left Z.max (List.hd all) all)
    in
    let count n = Z.to_int (Z.max Z.zero (Z.min n (Z.of_int 64))) in
    let computed =
      match (Integers.literal term, Integers.application term, Arithmetic.operation term) with
      | Some n, _, _ -> (n, n)
      | _, Some ("infix +", [ x; y ]), _ -> corners Z.add x y
      | _, Some ("infix -", [ x; y ]), _ -> corners Z.sub x y
      | _, Some ("infix *", [ x; y ]), _ -> corners Z.mul x y
      | _, Some ("prefix -", [ x ]), _ -> corners Z.sub (Integers.of_int 0) x
      | _, _, Some (Shift_right (x, n)) -> corners (fun a n -> Z.shift_right a (count n)) x n
      | _, _, Some (Shift_left (x, n)) -> corners (fun a n -> Z.shift_left a (count n)) x n
      | _, _, Some (Quotient (x, y)) -> corners (fun a d -> Z.div a (Z.max Z.one d)) x y
      | _, _, Some (Remainder (_, y)) -> (Z.zero, Z.pred (snd (range y)))
      | _, _, Some (And (x, y)) -> (Z.zero, Z.min (snd (range x)) (snd (range y)))
      | _, _, Some (Wrap { signed; bits; operand }) -> meet (of_type ~signed bits) (range operand)
      | _ -> anything
    in
    meet computed (known term)
  in
  let narrow term by = Hterm.replace stated term (meet (known term) by) in
  let at_most ~gap a b =
    narrow a (fst anything, Z.sub (snd (range b)) gap);
    narrow b (Z.add (fst (range a)) gap, snd anything)
  in
  let learn hypothesis =
    match Integers.application hypothesis with
    | Some ("infix <=", [ a; b ]) when Goal_shape.is_integer a -> at_most ~gap:Z.zero a b
    | Some ("infix <", [ a; b ]) when Goal_shape.is_integer a -> at_most ~gap:Z.one a b
    | Some ("infix =", [ a; b ]) when Goal_shape.is_integer a -> List.iter2 (at_most ~gap:Z.zero) [ a; b ] [ b; a ]
    | Some (name, [ a ]) when Str.string_match (Str.regexp {|is_\([us]\)int\([0-9]+\)$|}) name 0 ->
      narrow a (of_type ~signed:(Str.matched_group 1 name = "s") (int_of_string (Str.matched_group 2 name)))
    | _ -> ()
  in
  List.iter learn (sequent.hypotheses @ sequent.hypotheses);
  fun term ->
    let low, high = range term in
    List.filter (fun bound -> Z.numbits bound <= 130) [ low; high ]
