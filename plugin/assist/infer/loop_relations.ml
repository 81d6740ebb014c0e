open Sym
open Turn

let turns_sampled = 4
let most_states = 40
let most_guesses = 400

(* The cursors' values before the first turn, and after each of the next few by these routes. *)
let states turn routes =
  let step values route =
    let bindings = List.combine turn.cursors values in
    let at = rewrite (fun e -> List.assoc_opt e bindings) in
    if List.exists (fun guard -> at guard = Bool false) (guards turn route) then None
    else Some (List.map (fun x -> at (unwrap (next turn route x))) turn.cursors)
  in
  let is_small = List.for_all (fun value -> size value < 60) in
  let rec after count current =
    let reached = each current (fun values -> List.filter_map (step values) routes) in
    let reached = Basics.take most_states (List.filter is_small (distinct reached)) in
    if count = 1 then reached else reached @ after (count - 1) reached
  in
  let first = List.map (initial turn) turn.cursors in
  (first, after turns_sampled [ first ])

let hull turn = Affine_hull.equations turn.cursors

(* The cursors that are only ever set to constants, or toggled, each with its values. *)
let flags turn (first, later) =
  let flag position x =
    let values = distinct (List.map (fun state -> List.nth state position) later) in
    let is_number = function Num _ -> true | _ -> false in
    if List.for_all is_number values && List.length values <= 3 && not (List.mem_assoc x (strides turn)) then
      let where value = List.filter (fun state -> List.nth state position = value) (first :: later) in
      List.map (fun value -> (eq x value, where value)) (distinct (List.filter is_number [ initial turn x ] @ values))
    else []
  in
  List.concat (List.mapi flag turn.cursors)

(* The tests whose outcome the loop does not change, each with the states that it allows. *)
let modes turn =
  let tests = List.filter (fun g -> is_fixed turn g && not (List.mem g (common_guards turn))) (all_guards turn) in
  let allowed test =
    let first, later = states turn (List.filter (fun r -> not (List.mem (not_ test) (guards turn r))) turn.backs) in
    (test, first :: later)
  in
  List.map allowed tests

let orders turn =
  each turn.cursors (fun x -> each turn.cursors (fun y -> if x = y then [] else [ le x y; lt x y ]))

(* A goal on one cell, as a claim on all that lie before a cursor. *)
let on_all_cells turn goal =
  each (subterms goal) @@ function
  | Read (_, loc, _) when List.length (indices loc) = 1 && not (is_fixed turn (Addr loc)) ->
    let k = fresh () in
    let at_k = function
      | Read (v, other, sort) when other = loc -> Some (Read (v, with_indices loc [ Bound k ], sort))
      | _ -> None
    in
    let below x = forall k (implies (conj [ le (int 0) (Bound k); lt (Bound k) x ]) (rewrite at_k goal)) in
    List.map below turn.cursors
  | _ -> []

(* Cells that count something stay below a cursor. *)
let tallies turn =
  let is_counted = function Le _ as goal -> reads_array turn goal | _ -> false in
  let cells = List.filter (fun e -> List.exists (fun x -> is_cell_at x e) turn.cursors) in
  let bounded cell = List.map (le cell) turn.cursors in
  each (each (distinct (cells (each (List.filter is_counted turn.goals) subterms))) bounded) (on_all_cells turn)

let wanted turn =
  let at_head hint = List.map (Route.evaluate now turn.head) (with_each_result turn hint) in
  let goals = each (turn.goals @ each turn.hints at_head) conjuncts in
  distinct (List.filter (fun goal -> not (has (function Valid _ -> true | _ -> false) goal)) goals)

let invariants turn =
  let first, later = states turn turn.backs in
  let moving = match counters turn with (i, _) :: _ -> [ i ] | [] -> turn.cursors in
  let is_first_turn = conj (List.map (fun x -> eq x (initial turn x)) moving) in
  let goes_on = conj (List.filter (fun guard -> not (reads_array turn guard)) (common_guards turn)) in
  let goals = wanted turn in
  let claims = goals @ orders turn in
  let conditional (condition, states) = List.map (implies condition) (hull turn states @ claims) in
  let guesses =
    hull turn (first :: later)
    @ claims
    @ tallies turn
    @ List.map (fun claim -> disj [ is_first_turn; claim ]) (hull turn later @ claims)
    @ each (flags turn (first, later) @ modes turn) conditional
    @ List.map (fun goal -> disj [ goes_on; goal ]) goals
  in
  Basics.take most_guesses (usable turn guesses)
