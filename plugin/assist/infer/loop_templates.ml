open Sym
open Turn

let zero = int 0

let twice_the_sum ~counter ~start ~stride step =
  let at value = replace counter ~by:value step and turns = scale stride (sub counter start) in
  if add (at (plus counter 1)) (at (plus counter (-1))) <> scale (Z.of_int 2) step then None
  else Some (mul turns (add (at start) (at (sub counter (Num stride)))))

(* Bounds that only the facts before the loop give, such as the end of a string. *)
let sentinel_limits turn =
  let rec of_fact = function
    | Le e | Eq e -> List.filter (function Bound _ -> false | _ -> true) (List.map fst (fst (linear e)))
    | Exists (_, And all) -> each (List.filter (function Le _ -> true | _ -> false) all) of_fact
    | _ -> []
  in
  if List.exists (reads_array turn) (common_guards turn) then Basics.take 6 (distinct (each turn.entry.facts of_fact))
  else []

let ranges turn =
  let monotone x = [ le (initial turn x) x; le x (initial turn x) ] in
  let overshoot guard =
    let relax e =
      let steps =
        List.filter_map
          (fun route -> match unwrap (sub (next turn route e) e) with d when is_fixed turn d -> Some d | _ -> None)
          turn.backs
      in
      let bounds = List.map (le e) (distinct ((int 1 :: steps) @ [ zero; int 2 ])) in
      bounds
      @ each bounds (fun bound ->
          each turn.cursors (fun x -> if mentions x e then [ disj [ bound; eq x (initial turn x) ] ] else []))
    in
    match guard with
    | _ when is_fixed turn guard || reads_array turn guard -> []
    | Le e -> relax e @ List.map (fun (i, stride) -> replace i ~by:(sub i (Num stride)) guard) (counters turn)
    | Eq e | Not (Eq e) -> [ le e zero; le zero e ]
    | _ -> []
  in
  let signs x = [ le zero x; lt zero x; le (int (-1)) x ] in
  each turn.cursors monotone
  @ each (all_guards turn) overshoot
  @ each turn.cursors signs
  @ each (counters turn) (fun (i, _) -> each (sentinel_limits turn) (fun limit -> [ le i limit; lt i limit ]))

let equations turn =
  let moved x = sub x (initial turn x) in
  let with_counter (i, stride) x =
    let others_fixed d = is_fixed turn (replace i ~by:zero d) in
    let solved d =
      List.fold_left
        (fun d (j, s) ->
           if j = i then d else replace j ~by:(add (initial turn j) (scale (Z.mul s stride) (moved i))) d)
        d (strides turn)
    in
    match Option.map solved (steady_delta turn x) with
    | Some d when x <> i && others_fixed d && not (has (is_cell_at i) d) -> (
        match twice_the_sum ~counter:i ~start:(initial turn i) ~stride d with
        | Some total when List.for_all (fun c -> Z.is_even c) (snd (linear total) :: List.map snd (fst (linear total)))
          ->
          let terms, n = linear total and half c = Z.div c (Z.of_int 2) in
          [ eq (moved x) (List.fold_left (fun sum (atom, c) -> add sum (scale (half c) atom)) (Num (half n)) terms) ]
        | Some total -> [ eq (scale (Z.of_int 2) (moved x)) total ]
        | None -> [])
    | _ -> []
  in
  let pairs =
    each turn.cursors (fun x -> List.filter_map (fun y -> if x < y then Some (x, y) else None) turn.cursors)
  in
  let in_proportion (x, y) =
    match (steady_delta turn x, steady_delta turn y) with
    | Some dx, Some dy when is_fixed turn dx && is_fixed turn dy -> [ eq (mul dy (moved x)) (mul dx (moved y)) ]
    | _ -> [ eq (add (moved x) (moved y)) zero; eq (moved x) (moved y) ]
  in
  let shared_count (i, stride) (x, y) =
    if x = i || y = i then [] else [ eq (add (moved x) (moved y)) (scale stride (moved i)) ]
  in
  let congruent (x, stride) =
    if Z.equal (Z.abs stride) Z.one then [] else [ eq (op "%" (moved x) (Num (Z.abs stride))) zero ]
  in
  each (counters turn) (fun counter -> each turn.cursors (with_counter counter) @ each pairs (shared_count counter))
  @ each pairs in_proportion
  @ each (strides turn) congruent

(* How far each other cursor can have gone, and where it can have been set to. *)
let growth turn =
  let bounded x side =
    let over value = List.map (fun (route : Route.route) -> (route.facts, value route)) in
    let by_turns =
      match Bounds.constant side (over (fun route -> delta turn route x) turn.backs) with
      | None -> []
      | Some most ->
        let reach (i, stride) = add (initial turn x) (scale (Z.mul most stride) (sub i (initial turn i))) in
        List.map (fun counter -> Bounds.holds side x ~bound:(reach counter)) (Basics.take 1 (counters turn))
    in
    let by_fixed_step =
      let steps =
        List.filter
          (fun d -> is_fixed turn d && fst (linear d) <> [])
          (List.map (fun route -> delta turn route x) turn.backs)
      in
      each
        (Basics.take 1 (counters turn))
        (fun (i, stride) ->
           List.map
             (fun d ->
                Bounds.holds side x ~bound:(add (initial turn x) (mul d (scale stride (sub i (initial turn i))))))
             (distinct steps))
    in
    let set = over (fun route -> next turn route x) (List.filter (fun route -> changes turn route x) turn.backs) in
    let by_values = Option.to_list (Bounds.constant side ((turn.entry.facts, initial turn x) :: set)) in
    by_turns @ by_fixed_step @ List.map (fun n -> Bounds.holds side x ~bound:(Num n)) by_values
  in
  let others =
    List.filter
      (fun x ->
         (not (List.mem_assoc x (strides turn)))
         && Option.fold ~none:true ~some:(fun d -> not (is_fixed turn d)) (steady_delta turn x))
      turn.cursors
  in
  let limits =
    each (common_guards turn) (function
        | Le e -> each (counters turn) (fun (i, _) -> Option.to_list (solve_for i e))
        | _ -> [])
  in
  let ordered x = each (counters turn) (fun (i, _) -> [ lt x i; le x i; le i x ]) @ List.map (le x) limits in
  each others (fun x -> bounded x Lower @ bounded x Upper @ ordered x)

let for_all range body =
  let k = fresh () in
  forall k (implies (range (Bound k)) (body (Bound k)))

let for_some range body =
  let k = fresh () in
  exists k (conj [ range (Bound k); body (Bound k) ])

(* The values that a counter has had; [early] adds the one before its first. *)
let visited ?(early = 0) turn (i, stride) k =
  if Z.sign stride > 0 then conj [ le (plus (initial turn i) (-early)) k; lt k i ]
  else conj [ lt i k; le k (plus (initial turn i) early) ]

(* The formula as it stood when the counter was [k]. *)
let at_turn turn (i, stride) k e =
  let then_of (j, s) = (j, add (initial turn j) (scale (Z.mul s stride) (sub k (initial turn i)))) in
  let values = (i, k) :: List.map then_of (strides turn) in
  rewrite (fun part -> List.assoc_opt part values) e

(* A range on the index of the cell, rather than on the counter, is easier on readers and provers. *)
let by_cell formula =
  match formula with
  | Forall (k, body) | Exists (k, body) -> (
      let index = function Read (_, loc, _) -> List.find_opt (mentions (Bound k)) (indices loc) | _ -> None in
      let found = List.filter_map index (subterms body) and other = fresh () in
      let written =
        List.filter_map index (match body with Implies (_, Eq e) -> List.rev_map fst (fst (linear e)) | _ -> [])
      in
      match (written @ found, List.mem (Bound k) found && (written = [] || List.hd written = Bound k)) with
      | first :: _, false -> (
          match solve_for (Bound k) (sub first (Bound other)) with
          | Some by -> (match formula with Forall _ -> forall | _ -> exists) other (replace (Bound k) ~by body)
          | None -> formula)
      | _ -> formula)
  | _ -> formula

let stores turn =
  let merged = lazy (Route.merge turn.backs) in
  let cell (region : Route.region) loc = Read (turn.version, loc, region.sort) in
  let of_entry =
    map_reads (fun v loc sort ->
        if v = turn.version && not (List.mem (Read (v, loc, sort)) turn.cursors) then Route.read turn.entry loc sort
        else Read (v, loc, sort))
  in
  let done_so_far (region : Route.region) counter =
    let merged = Lazy.force merged in
    let value = Bounds.simplify merged.facts (Route.read merged region.loc region.sort) in
    let variables, inside, loc = Route.any_cell region in
    let value =
      if variables = [] then value else Bounds.simplify (inside :: merged.facts) (Route.read merged loc region.sort)
    in
    let claim value =
      List.fold_right forall variables (implies inside (has_value region.sort (cell region loc) value))
    in
    if not (mentions (fst counter) (cell region loc) && is_of_head turn value) then []
    else
      List.map
        (fun value -> by_cell (for_all (visited turn counter) (fun k -> at_turn turn counter k (claim value))))
        (distinct [ of_entry value; value ])
  in
  let still_to_do (whole : Route.region) =
    let variables, inside, loc = Route.any_cell whole in
    let ahead (store : Route.region) =
      let beyond index k =
        match distinct (List.map (fun route -> delta turn route index) turn.backs) with
        | steps when is_fixed turn index || not (List.for_all (function Num _ -> true | _ -> false) steps) ->
          Bool true
        | steps -> if List.for_all (fun d -> le zero d = Bool true) steps then le index k else le k index
      in
      if Route.family store = Route.family whole then conj (List.map2 beyond (indices store.loc) (indices loc))
      else Bool true
    in
    let range = Bounds.simplify_condition turn.head.facts (conj (List.map ahead turn.stores @ [ inside ])) in
    if variables = [] || whole.sort = Flag then []
    else
      [
        List.fold_right forall variables
          (implies range (has_value whole.sort (cell whole loc) (Route.read turn.entry loc whole.sort)));
      ]
  in
  (* Cells written at a cursor that moves only then meet the condition under which they were written. *)
  let filtered (region : Route.region) =
    each turn.cursors @@ fun x ->
    if List.mem_assoc x (strides turn) || not (List.mem x (indices region.loc)) then []
    else
      each turn.backs @@ fun route ->
      let value = Route.read route region.loc region.sort and here = cell region region.loc in
      let claims =
        if value = Bool true then [ here ]
        else List.map (replace value ~by:here) (List.filter (mentions value) (guards turn route))
      in
      List.map (fun claim -> for_all (visited turn (x, Z.one)) (fun k -> replace x ~by:k claim)) claims
  in
  each turn.stores (fun region -> each (counters turn) (done_so_far region) @ filtered region)
  @ each turn.regions still_to_do

let searches turn =
  let about_cells route = List.filter (reads_array turn) (guards turn route) in
  let of_counter ((i, _) as counter) =
    let at k = at_turn turn counter k in
    let is_pure e = is_fixed turn (at zero e) in
    let condition routes = disj (List.map (fun route -> conj (List.filter is_pure (about_cells route))) routes) in
    let always ?early p = by_cell (for_all (visited ?early turn counter) (fun k -> at k p)) in
    let compared = List.filter (fun g -> not (is_pure g)) (distinct (each turn.backs about_cells)) in
    let extremes =
      each compared (function
          | Le e -> each [ 1; 0 ] (fun early -> [ always ~early (le e zero); always ~early (le e (int 1)) ])
          | _ -> [])
    in
    let witnesses x =
      let setting, keeping = List.partition (fun route -> changes turn route x) turn.backs in
      let unset = eq x (initial turn x) and found = condition setting in
      each (distinct (List.map (fun route -> next turn route x) setting)) @@ fun value ->
      let some ?early p = by_cell (for_some (visited ?early turn counter) (fun k -> at k p)) in
      let none = implies unset (always (condition keeping)) in
      if keeping = [] || not (is_pure value) then []
      else if has (is_cell_at i) value then [ some ~early:1 (eq x value); disj [ unset; some (eq x value) ] ]
      else if value = i then
        let first = for_all (visited turn counter) (fun k -> implies (lt k x) (at k (not_ found))) in
        none :: List.map (implies (not_ unset)) [ visited turn counter x; at x found; first ]
      else [ disj [ unset; eq x value ]; none; implies (not_ unset) (some found) ]
    in
    let counts x =
      let setting, keeping = List.partition (fun route -> changes turn route x) turn.backs in
      if keeping = [] || not (List.for_all (fun route -> delta turn route x = int 1) setting) then []
      else [ implies (eq x (initial turn x)) (always (condition keeping)) ]
    in
    (always (condition turn.backs) :: extremes) @ each turn.cursors (fun x -> witnesses x @ counts x)
  in
  (* A cursor that jumps past a cell, as in a binary search, leaves behind only cells like it. *)
  let skipped route x =
    each (about_cells route) @@ fun guard ->
    each (subterms guard) @@ function
    | Read (version, loc, sort) as cell
      when is_cell_at x cell && (not (List.mem_assoc x (strides turn))) && changes turn route x ->
      let like k =
        replace cell
          ~by:
            (Read (version, with_indices loc (List.map (fun i -> if mentions x i then k else i) (indices loc)), sort))
      in
      let first = initial turn x
      and claims = match guard with Le e -> [ le e (int (-1)); guard ] | _ -> [ guard ] in
      let ranges =
        [
          (fun k -> conj [ le first k; lt k x ]);
          (fun k -> conj [ lt x k; le k first ]);
          (fun k -> conj [ le x k; lt k first ]);
        ]
      in
      each ranges (fun range -> List.map (fun claim -> for_all range (fun k -> like k claim)) claims)
    | _ -> []
  in
  each (Basics.take 2 (counters turn)) of_counter @ each turn.backs (fun route -> each turn.cursors (skipped route))

(* The callers' goals, with the loop's progress in the place of its limit. *)
let goals turn =
  let progress =
    each (counters turn) @@ fun (i, _) ->
    each (common_guards turn) @@ fun guard ->
    match match guard with Le e -> solve_for i (plus e (-1)) | Not (Eq e) -> solve_for i e | _ -> None with
    | Some (Num _ as limit) ->
      let put offset arg = if arg = plus limit offset then plus i offset else arg in
      List.map
        (fun offset ->
           rewrite (function App (name, args) -> Some (App (name, List.map (put offset) args)) | _ -> None))
        [ 0; -1 ]
    | Some limit when is_fixed turn limit ->
      each
        (fst (linear limit))
        (fun (atom, _) ->
           each [ 0; 1; -1 ] (fun offset ->
               List.map (fun by -> replace atom ~by) (Option.to_list (solve_for atom (sub limit (plus i offset))))))
    | _ -> []
  in
  let applications =
    distinct (List.filter (function App _ as e -> is_initial e | _ -> false) (each turn.hints subterms))
  in
  let moved =
    rewrite (fun e -> match e with Num _ -> None | _ -> List.find_opt (fun x -> initial turn x = e) turn.cursors)
  in
  let conserved app =
    if moved app = app then []
    else eq (moved app) app :: each turn.cursors (fun x -> [ eq (add x (moved app)) app; eq (mul x (moved app)) app ])
  in
  let partial app =
    each progress (fun so_far ->
        each turn.cursors (fun x -> [ eq x (so_far app); eq (sub x (initial turn x)) (so_far app) ]))
  in
  let whole hint =
    each (with_each_result turn hint) (fun hint ->
        each progress (fun so_far -> if so_far hint = hint then [] else [ Route.evaluate now turn.head (so_far hint) ]))
  in
  each applications (fun app -> partial app @ conserved app) @ each (Basics.take 12 turn.hints) whole

let on_ranges turn = usable turn (ranges turn @ equations turn)
let on_growth turn = usable turn (growth turn)
let on_cells turn = usable turn (stores turn @ searches turn @ goals turn)

let longest_table = 48

let tables turn =
  let tabulate (i, stride) =
    let step x =
      let own route =
        conj (List.filter (fun guard -> not (List.mem guard (common_guards turn))) (guards turn route))
      in
      let rec choose = function
        | [] -> zero
        | [ route ] -> delta turn route x
        | route :: rest -> ite (own route) (delta turn route x) (choose rest)
      in
      (x, add x (choose turn.backs))
    in
    let steps = List.map step turn.cursors in
    let is_irregular x = not (Option.fold (steady_delta turn x) ~none:false ~some:(is_fixed turn)) in
    let rec rows count values =
      let row (x, value) =
        if is_irregular x && is_fixed turn value then [ implies (eq i (List.assoc i values)) (eq x value) ] else []
      in
      if List.exists (fun (_, value) -> size value > 120) values then raise Exit;
      each values row
      @
      if count = 0 then []
      else rows (count - 1) (List.map (fun (x, next) -> (x, rewrite (fun e -> List.assoc_opt e values) next)) steps)
    in
    let turns =
      List.map (fun (route : Route.route) -> (route.facts, plus (scale stride (sub i (initial turn i))) 1)) turn.backs
    in
    match Bounds.constant Upper turns with
    | Some most when Z.sign most > 0 && Z.leq most (Z.of_int longest_table) -> (
        try rows (Z.to_int most) (List.map (fun x -> (x, initial turn x)) turn.cursors) with Exit -> [])
    | _ -> []
  in
  each (Basics.take 1 (counters turn)) tabulate

let variants turn =
  let of_guard = function Le e -> [ sub (int 1) e ] | Not (Eq e) -> [ e; neg e ] | _ -> [] in
  let of_fact = function Le e when not (is_fixed turn e) -> [ neg e ] | _ -> [] in
  let plain e =
    match linear e with _ :: _, n when Z.sign n > 0 && Z.leq n (Z.of_int 2) -> [ sub e (Num n); e ] | _ -> [ e ]
  in
  let tests = List.filter (fun guard -> not (reads_array turn guard)) (common_guards turn @ all_guards turn) in
  let from_tests = each (each tests of_guard) plain in
  let sums = each (each tests of_guard) (fun a -> List.map (add a) (each tests of_guard)) in
  let to_sentinel = each (counters turn) (fun (i, _) -> List.map (fun limit -> sub limit i) (sentinel_limits turn)) in
  distinct
    (from_tests @ turn.cursors @ each turn.head.facts of_fact @ to_sentinel @ Basics.take 16 sums
     @ each turn.cursors (fun x -> List.map (add x) turn.cursors))
