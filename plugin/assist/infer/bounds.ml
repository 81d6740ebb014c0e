open Sym

type side = Lower | Upper

let holds side value ~bound = match side with Lower -> le bound value | Upper -> le value bound

let far = Z.of_int 2_000_000_000

(* The least number that passes a monotone test, or [-far]. *)
let least passes =
  let rec bisect fails works =
    let middle = Z.fdiv (Z.add fails works) (Z.of_int 2) in
    if Z.equal middle fails then works else if passes middle then bisect fails middle else bisect middle works
  in
  let rec gallop fails n =
    if Z.geq n far then bisect fails far else if passes n then bisect fails n else gallop n (Z.mul n (Z.of_int 32))
  in
  if not (passes Z.zero) then gallop Z.zero Z.one
  else if not (passes Z.minus_one) then Z.zero
  else if passes (Z.neg far) then Z.neg far
  else bisect (Z.neg far) Z.minus_one

let constant side cases =
  let oriented n = if side = Upper then n else Z.neg n in
  let is_bound (facts, value) n = Oracle.proves facts (holds side value ~bound:(Num (oriented n))) in
  let loosen bound case = if is_bound case bound then bound else least (is_bound case) in
  if not (List.for_all (fun case -> is_bound case far) cases) then None
  else
    let bound = List.fold_left loosen (Z.neg far) cases in
    if Z.equal bound (Z.neg far) then None else Some (oriented bound)

(* Terms that some fact, perhaps only in one case, keeps at or below zero. *)
let constraints facts =
  let rec of_fact = function
    | Le e -> [ e ]
    | Eq e -> [ e; neg e ]
    | Not (Eq e) -> [ plus e 1; plus (neg e) 1 ]
    | And all | Or all -> List.concat_map of_fact all
    | Implies (_, p) -> of_fact p
    | _ -> []
  in
  distinct (List.concat_map of_fact facts)

(* Guesses at upper bounds, by putting each unwanted atom's own bound in its place. *)
let rec eliminate ~allowed ~depth known e =
  match List.find_opt (fun (atom, _) -> not (allowed atom)) (fst (linear e)) with
  | None -> [ e ]
  | Some _ when depth = 0 -> []
  | Some (atom, c) ->
    let through limit = if Z.sign (coefficient atom limit) = Z.sign c then solve_for atom limit else None in
    let own =
      match atom with Op ("%", _, divisor) -> [ int 0; plus divisor (-1) ] | Ite (_, a, b) -> [ a; b ] | _ -> []
    in
    let next bound = eliminate ~allowed ~depth:(depth - 1) known (add e (scale c (sub bound atom))) in
    List.concat_map next (Basics.take 6 (own @ List.filter_map through known))

let symbolic side ~allowed facts value =
  if allowed value then Some value
  else
    let known = constraints facts and flip e = if side = Upper then e else neg e in
    let derived = List.map flip (eliminate ~allowed ~depth:3 known (flip value)) in
    let atoms = List.filter allowed (distinct (List.concat_map (fun e -> List.map fst (fst (linear e))) known)) in
    let usual = int 0 :: List.concat_map (fun atom -> [ plus atom (-1); atom ]) (Basics.take 8 atoms) in
    let sound guesses =
      List.filter (fun bound -> Oracle.proves facts (holds side value ~bound)) (Basics.take 24 (distinct guesses))
    in
    let tighter best bound =
      if Oracle.proves facts (holds side bound ~bound:best) && not (Oracle.proves facts (eq bound best)) then bound
      else best
    in
    match match sound derived with [] -> sound usual | found -> found with
    | first :: rest -> Some (List.fold_left tighter first rest)
    | [] -> Option.map (fun n -> Num n) (constant side [ (facts, value) ])

let widen ~allowed facts (region : Route.region) =
  let step = function
    | Index (i, length) when not (allowed i) -> (
        let low, high = ends i in
        let facts = le low high :: facts in
        match (symbolic Lower ~allowed facts low, symbolic Upper ~allowed facts high, length) with
        | Some low, Some high, _ -> Index ((if low = high then low else Range (low, high)), length)
        | _, _, Some n -> Index (Range (int 0, Num (Z.pred n)), length)
        | _ -> raise Exit)
    | step -> step
  in
  match region.loc.root with
  | Target pointer when not (allowed pointer) -> None
  | _ -> (
      try Some { region with loc = { region.loc with path = List.map step region.loc.path } } with Exit -> None)

let union facts regions =
  let covers ?(given = []) parts (region : Route.region) =
    let _, inside, cell = Route.any_cell region in
    Oracle.proves facts
      (implies (conj (inside :: given)) (disj (List.map (fun part -> Route.contains part (indices cell)) parts)))
  in
  let join (a : Route.region) (b : Route.region) =
    let hull (x : Route.region) (y : Route.region) =
      let span i j = if i = j then i else Range (fst (ends i), snd (ends j)) in
      { x with loc = with_indices x.loc (List.map2 span (indices x.loc) (indices y.loc)) }
    in
    let is_inhabited (region : Route.region) =
      List.map (fun i -> le (fst (ends i)) (snd (ends i))) (indices region.loc)
    in
    let given = if Route.is_one_cell a || Route.is_one_cell b then [] else is_inhabited a @ is_inhabited b in
    let is_exact whole = covers [ whole ] a && covers [ whole ] b && covers ~given [ a; b ] whole in
    if Route.family a <> Route.family b then None
    else
      List.find_opt is_exact
        ([ a; b ] @ if Route.is_one_cell a && Route.is_one_cell b then [] else [ hull a b; hull b a ])
  in
  let rec insert region = function
    | [] -> [ region ]
    | other :: rest -> (
        match join other region with Some whole -> insert whole rest | None -> other :: insert region rest)
  in
  List.fold_left (fun all region -> insert region all) [] (distinct regions)

(* Provers drown in many ranges of one array, so a single one that holds every access takes their place. *)
let coarsen accesses regions =
  let ranges (root : root) =
    List.filter (fun (r : Route.region) -> r.loc.root = root && not (Route.is_one_cell r)) regions
  in
  let first_index (region : Route.region) = List.hd (indices region.loc) in
  let coarse root =
    let own = List.filter (fun (_, (region : Route.region)) -> region.loc.root = root) accesses in
    let bound side pick =
      let is_bound bound =
        List.for_all (fun (facts, r) -> Oracle.proves facts (holds side (pick (ends (first_index r))) ~bound)) own
      in
      List.find_opt is_bound (distinct (List.map (fun r -> pick (ends (first_index r))) (ranges root)))
    in
    let is_scattered = List.length (distinct (List.map first_index (ranges root))) > 2 in
    if not (is_scattered && List.for_all (fun (_, (r : Route.region)) -> List.length (indices r.loc) = 1) own) then None
    else match (bound Lower fst, bound Upper snd) with Some low, Some high -> Some (root, Range (low, high)) | _ -> None
  in
  let found = List.filter_map coarse (distinct (List.map (fun (r : Route.region) -> r.loc.root) regions)) in
  let put (region : Route.region) =
    match List.assoc_opt region.loc.root found with
    | Some range -> { region with loc = with_indices region.loc [ range ] }
    | None -> region
  in
  distinct (List.map put regions)

let cover ~allowed facts accesses =
  let widened = List.map (fun (known, region) -> widen ~allowed known region) accesses in
  (coarsen accesses (union facts (List.filter_map Fun.id widened)), if List.mem None widened then `Partial else `Whole)

let rec simplify_condition facts condition =
  let rec thin ~context kept = function
    | [] -> List.rev kept
    | part :: rest -> thin ~context (simplify_condition (List.map context (kept @ rest) @ facts) part :: kept) rest
  in
  if Oracle.proves facts condition then Bool true
  else if Oracle.proves facts (not_ condition) then Bool false
  else
    match condition with
    | And all -> conj (thin ~context:Fun.id [] all)
    | Or all -> disj (thin ~context:not_ [] all)
    | Implies (a, b) -> implies (simplify_condition facts a) (simplify_condition (a :: facts) b)
    | _ -> simplify facts condition

and simplify facts e =
  let decide = function
    | Ite (c, a, b) -> (
        match simplify_condition facts c with
        | Bool chosen -> Some (simplify facts (if chosen then a else b))
        | c -> Some (ite c (simplify (c :: facts) a) (simplify (not_ c :: facts) b)))
    | Wrap (kind, a) ->
      let a = simplify facts a and low, high = limits kind in
      Some (if Oracle.proves facts (between (Num low) a (Num high)) then a else wrap kind a)
    | Implies (a, b) -> Some (implies (simplify facts a) (simplify (a :: facts) b))
    | _ -> None
  in
  if has (function Ite _ | Wrap _ -> true | _ -> false) e && size e < 3000 then rewrite decide e else e
