open Why3.Term

type t = { multiples : Z.t Mterm.t; offset : Z.t }

let of_int n = { multiples = Mterm.empty; offset = Z.of_int n }

let add a b =
  let sum _ m n = if Z.sign (Z.add m n) = 0 then None else Some (Z.add m n) in
  { multiples = Mterm.union sum a.multiples b.multiples; offset = Z.add a.offset b.offset }

let scale n a =
  if Z.sign n = 0 then of_int 0 else { multiples = Mterm.map (Z.mul n) a.multiples; offset = Z.mul n a.offset }
let subtract a b = add a (scale Z.minus_one b)
let constant a = if Mterm.is_empty a.multiples then Some a.offset else None
let equal a b = constant (subtract a b) = Some Z.zero

let rec of_term term =
  let atom = { multiples = Mterm.singleton term Z.one; offset = Z.zero } in
  match (Integers.literal term, Integers.application term) with
  | Some offset, _ -> { multiples = Mterm.empty; offset }
  | _, Some ("infix +", [ a; b ]) -> add (of_term a) (of_term b)
  | _, Some ("infix -", [ a; b ]) -> subtract (of_term a) (of_term b)
  | _, Some ("prefix -", [ a ]) -> scale Z.minus_one (of_term a)
  | _, Some ("infix *", [ a; b ]) -> (
      match (Integers.literal a, Integers.literal b) with
      | Some n, _ -> scale n (of_term b)
      | _, Some n -> scale n (of_term a)
      | _ -> atom)
  | _ -> atom

let to_term integers { multiples; offset } =
  let multiple (term, n) = if Z.equal n Z.one then term else Integers.multiply integers (Integers.constant n) term in
  match List.map multiple (Mterm.bindings multiples) with
  | [] -> Integers.constant offset
  | first :: others ->
    let sum = List.fold_left (Integers.add integers) first others in
    if Z.sign offset = 0 then sum else Integers.add integers (Integers.constant offset) sum

let unit_coefficient variable sum =
  let others = Mterm.keys (Mterm.remove (t_var variable) sum.multiples) in
  match Mterm.find_opt (t_var variable) sum.multiples with
  | Some n when Z.equal (Z.abs n) Z.one && List.for_all (fun t -> t_v_occurs variable t = 0) others -> Some n
  | _ -> None

let solve variable pattern value =
  let rest = { pattern with multiples = Mterm.remove (t_var variable) pattern.multiples } in
  Option.map (fun sign -> scale sign (subtract value rest)) (unit_coefficient variable pattern)

let rec of_address term =
  match Integers.application term with
  | Some (name, [ pointer; cells ]) when Basics.starts_with ~prefix:"shift" name ->
    let base, offset = of_address pointer in
    (base, add offset (of_term cells))
  | _ -> (term, of_int 0)
