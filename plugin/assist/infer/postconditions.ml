open Sym
open Route

type summary = { ensures : Sym.t list; is_exact : bool }

let largest_value = 400
let most_cases = Loop_templates.longest_table + 1
let each items f = List.concat_map f items
let is_formal loc = match loc.root with Var { scope = Formal; _ } -> true | _ -> false
let holds routes claim = List.for_all (fun route -> Oracle.proves route.facts (evaluate now route claim)) routes
let final region = Read (now, region.loc, region.sort)
let initial_guard route = conj (List.filter is_initial (each (List.rev route.guards) conjuncts))

let value_at route region ~inside loc =
  (if region.sort = Flag then Bounds.simplify_condition else Bounds.simplify)
    (inside :: route.facts) (read route loc region.sort)

(* The value's choices, as cases that exclude each other. *)
let cases facts value =
  let budget = ref most_cases in
  let is_choice = function Ite _ -> true | _ -> false in
  let rec split conditions value =
    let value = Bounds.simplify (conditions @ facts) value in
    match
      List.find_map
        (function Ite (c, _, _) when not (has is_choice c || has_quantifier value) -> Some c | _ -> None)
        (subterms value)
    with
    | Some c when !budget > 0 ->
      decr budget;
      split (c :: conditions) value @ split (not_ c :: conditions) value
    | _ -> [ (conj (List.rev conditions), value) ]
  in
  let all = split [] value in
  let together value = disj (List.filter_map (fun (c, other) -> if other = value then Some c else None) all) in
  List.map (fun value -> (Bounds.simplify_condition facts (together value), value)) (distinct (List.map snd all))

let exact ~assumed routes region =
  let variables, inside, loc = any_cell region in
  let value_on route = (initial_guard route, value_at route region ~inside loc) in
  let rec choose = function
    | [] -> int 0
    | [ (_, value) ] -> value
    | (guard, value) :: rest -> ite guard value (choose rest)
  in
  let value = choose (List.map value_on routes) and cell = Read (now, loc, region.sort) in
  if (not (is_initial value)) || size value > 4 * largest_value then None
  else
    let value = Bounds.simplify (inside :: assumed) value in
    let claim value = List.fold_right forall variables (implies inside (has_value region.sort cell value)) in
    let listed = if variables = [] && region.sort <> Flag then cases assumed value else [] in
    let listed = List.map (fun (condition, value) -> implies condition (claim value)) listed in
    let is_readable =
      listed <> [] && List.length listed <= most_cases && size (conj listed) <= (3 * size value) + 60
    in
    if size value <= largest_value && holds routes (claim value) then
      Some (if is_readable then listed else [ claim value ])
    else None

(* The route's facts in terms of the outputs; the values that no output shows stay as they are. *)
let in_outputs ~outputs route =
  let scalars = List.filter (fun region -> is_one_cell region && region.sort <> Flag) outputs in
  let shown found region =
    let value = rewrite (fun e -> List.assoc_opt e found) (read route region.loc region.sort) in
    let is_unknown = function
      | Read (v, loc, _) -> v > pre && is_initial (Addr loc)
      | Distance _ -> true
      | _ -> false
    in
    match (List.find_opt is_unknown (List.map fst (fst (linear value))), region.sort) with
    | Some x, Pointer -> found @ [ (x, final region) ]
    | Some x, _ -> found @ List.map (fun by -> (x, by)) (Option.to_list (solve_for x (sub value (final region))))
    | None, _ -> found
  in
  let solved = List.fold_left shown [] scalars in
  let is_output loc sort =
    loc.root <> Returned
    && List.exists (fun region -> family region = family { loc; sort } && not (is_one_cell region)) outputs
  in
  fun e ->
    map_reads
      (fun v loc sort -> Read ((if v > pre && is_output loc sort then now else v), loc, sort))
      (rewrite (fun e -> List.assoc_opt e solved) e)

let is_closed e = not (has_version (fun v -> v > pre) e)
let speaks_of_outputs = has_version (( = ) now)

(* What is known at the end of the route, with the hidden values under a quantifier. *)
let knowledge ~assumed ~outputs route =
  let say = in_outputs ~outputs route in
  let value_of region =
    let variables, inside, loc = any_cell region in
    let value = say (value_at route region ~inside loc) in
    List.fold_right forall variables (implies inside (has_value region.sort (Read (now, loc, region.sort)) value))
  in
  let own = List.filter (fun fact -> not (Havoc.is_frame fact)) (added route.facts ~since:assumed) in
  let others fact = List.filter (( != ) fact) route.facts in
  let decided = function
    | Implies (c, p) as fact -> implies (Bounds.simplify_condition (others fact) c) p
    | Or all as fact -> disj (List.filter (fun case -> Oracle.is_feasible (case :: others fact)) all)
    | fact -> fact
  in
  let facts = List.map (fun fact -> say (decided fact)) own in
  let closed, unclosed = List.partition is_closed (distinct (each (List.map value_of outputs @ facts) conjuncts)) in
  let hidden e =
    distinct
      (List.filter (function Read (v, loc, Integer _) -> v > pre && is_closed (Addr loc) | _ -> false) (subterms e))
  in
  let witnessed x =
    let about = List.filter (fun p -> hidden p = [ x ] && not (has_quantifier p)) unclosed and k = fresh () in
    let bounds, rest =
      List.partition
        (function Le e -> Z.sign (coefficient x e) <> 0 && (not (speaks_of_outputs e)) && size e < 8 | _ -> false)
        about
    in
    let body = Oracle.without_redundant assumed (bounds @ rest) in
    let is_index = function Read (_, loc, _) -> List.exists (mentions x) (indices loc) | _ -> false in
    if List.exists (has is_index) rest then [ exists k (replace x ~by:(Bound k) (conj body)) ] else []
  in
  List.filter (fun p -> is_closed p && size p <= largest_value) (closed @ each (hidden (conj unclosed)) witnessed)

(* Conditions, simplest first, that may tell this route from the others. *)
let signatures ~outputs routes route =
  let result = List.find_opt (fun region -> region.loc = { root = Returned; path = [] }) outputs in
  let constant route =
    Option.bind result (fun region ->
        match read route region.loc region.sort with
        | (Num _ | Null) as n -> Some (has_value region.sort (final region) n)
        | _ -> None)
  in
  let by_result =
    match constant route with
    | Some is_it -> is_it
    | None -> conj (List.map not_ (distinct (List.filter_map constant routes)))
  in
  let shown = List.map (in_outputs ~outputs route) (each (List.rev route.guards) conjuncts) in
  let by_outputs = List.filter (fun guard -> is_closed guard && speaks_of_outputs guard) shown in
  distinct
    ([ Bool true; initial_guard route; by_result ]
     @ Basics.take 1 by_outputs
     @ [ conj [ initial_guard route; by_result ]; conj (initial_guard route :: by_outputs) ])

let output_bounds ~outputs routes =
  each outputs @@ fun region ->
  let variables, inside, loc = any_cell region in
  let bound side =
    let found =
      Bounds.constant side (List.map (fun route -> (inside :: route.facts, read route loc region.sort)) routes)
    in
    let is_of_type n =
      match region.sort with Integer kind -> n = fst (limits kind) || n = snd (limits kind) | _ -> true
    in
    match found with
    | Some n when not (is_of_type n) ->
      [
        List.fold_right forall variables
          (implies inside (Bounds.holds side (Read (now, loc, region.sort)) ~bound:(Num n)));
      ]
    | _ -> []
  in
  match region.sort with Integer _ -> bound Lower @ bound Upper | _ -> []

let guesses ~assumed ~outputs routes =
  each routes (fun route ->
      each (knowledge ~assumed ~outputs route) (fun p -> [ p; implies (initial_guard route) p ]))
  @ output_bounds ~outputs routes

(* A choice that rests on a callee's result becomes a choice of routes. *)
let rec split_choices ~outputs depth route =
  let choices region =
    if is_one_cell region then List.map fst (fst (linear (value_at route region ~inside:(Bool true) region.loc)))
    else []
  in
  match
    List.find_map (function Ite (c, _, _) when not (is_initial c) -> Some c | _ -> None) (each outputs choices)
  with
  | Some c when depth > 0 ->
    let settled route = map_values (Bounds.simplify route.facts) route in
    each [ c; not_ c ] (fun side -> split_choices ~outputs (depth - 1) (settled (branch route side)))
  | _ -> [ route ]

let projected ~assumed ~outputs routes =
  let routes = each routes (split_choices ~outputs 2) in
  let known = List.map (fun route -> (route, knowledge ~assumed ~outputs route)) routes in
  let of_route (route, items) =
    let signatures = signatures ~outputs routes route in
    let qualified p =
      List.find_opt
        (fun claim -> speaks_of_outputs claim && holds routes claim)
        (List.map (fun signature -> implies signature p) signatures)
    in
    List.filter_map qualified items
  in
  let range (_, items) =
    let is_result = function Read (_, { root = Returned; _ }, _) -> true | _ -> false in
    let is_bound = function
      | (Le e | Eq e) as p -> List.exists (fun (atom, _) -> is_result atom) (fst (linear e)) && size p < 8
      | Same _ as p -> has is_result p
      | _ -> false
    in
    Oracle.without_redundant assumed (List.filter is_bound items)
  in
  let ranges = distinct (List.map range known) in
  let one_sided =
    each (List.concat ranges) (function Eq e -> [ le e (int 0); le (int 0) e ] | bound -> [ bound ])
  in
  List.filter (holds routes) (one_sided @ [ disj (List.map conj ranges) ]) @ each known of_route

(* That a number has moved in one direction only. *)
let one_way region =
  match region.sort with
  | Integer _ when is_one_cell region && region.loc.root <> Returned ->
    let old = Read (pre, region.loc, region.sort) in
    [ le old (final region); le (final region) old ]
  | _ -> []

let derive ~assumed ~hints ~outputs routes =
  let found = List.map (fun region -> (region, exact ~assumed routes region)) outputs in
  let stated = each found (fun (_, claims) -> Option.value claims ~default:[]) in
  let inexact = List.filter_map (fun (region, claims) -> if claims = None then Some region else None) found in
  let is_sayable p =
    (not (has (function Read (v, loc, _) -> v = now && is_formal loc | _ -> false) p)) && speaks_of_outputs p
  in
  let is_output loc sort = List.exists (fun region -> family region = family { loc; sort }) outputs in
  let hints =
    List.map (map_reads (fun v loc sort -> Read ((if is_output loc sort then v else pre), loc, sort))) hints
  in
  let others () =
    projected ~assumed ~outputs routes
    @ List.filter (holds routes) (hints @ each inexact one_way)
    @ output_bounds ~outputs:inexact routes
  in
  let others =
    if inexact = [] then [] else Oracle.without_redundant (stated @ assumed) (List.filter is_sayable (others ()))
  in
  {
    ensures = List.filter (( <> ) (Bool true)) (stated @ others);
    is_exact = inexact = [] && not (List.exists (has (function Wrap _ -> true | _ -> false)) stated);
  }
