open Sym

let unknowns e =
  distinct (List.filter (function Read (v, loc, _) -> v > pre && is_initial (Addr loc) | _ -> false) (subterms e))

let has_moving_cell = has (function Read (_, loc, _) -> not (is_initial (Addr loc)) | _ -> false)

(* Takes the arrays to be as they were at the start, and solves for what a loop's equations give. *)
let without_history facts goal =
  let as_initial = map_reads (fun v loc sort -> Read ((if is_initial (Addr loc) then v else pre), loc, sort)) in
  let solve goal x =
    let is_index = has (function Read (_, loc, _) -> List.exists (mentions x) (indices loc) | _ -> false) goal in
    let is_simpler value = (not is_index) && (not (mentions x value)) && List.length (unknowns value) <= 1 in
    match List.find_opt is_simpler (List.filter_map (function Eq e -> solve_for x e | _ -> None) facts) with
    | Some by when List.length (unknowns goal) > 1 -> replace x ~by goal
    | _ -> goal
  in
  let goal = as_initial goal in
  (List.fold_left solve goal (unknowns goal), as_initial)

(* Stronger claims on the initial state, for a goal inside a loop. *)
let generalisations facts guards goal =
  let goal, as_initial = without_history facts goal in
  let at_extreme =
    match goal with
    | Le e ->
      Option.to_list (Option.map (fun bound -> le bound (int 0)) (Bounds.symbolic Upper ~allowed:is_initial facts e))
    | Valid (write, loc) ->
      Option.to_list
        (Option.map
           (fun (r : Route.region) -> valid ~write r.loc)
           (Bounds.widen ~allowed:is_initial facts { loc; sort = Flag }))
    | _ -> []
  in
  let quantify claim x =
    match
      (claim, Bounds.symbolic Lower ~allowed:is_initial facts x, Bounds.symbolic Upper ~allowed:is_initial facts x)
    with
    | Some claim, Some low, Some high ->
      let k = fresh () in
      Some (forall k (implies (between low (Bound k) high) (replace x ~by:(Bound k) claim)))
    | _ -> None
  in
  let is_on_cells guard =
    has_moving_cell guard && List.for_all (fun x -> List.mem x (unknowns goal)) (unknowns guard)
  in
  let on_each () =
    List.fold_left quantify
      (Some (implies (conj (List.map as_initial (List.filter is_on_cells guards))) goal))
      (unknowns goal)
  in
  let on_each = if unknowns goal = [] || List.length (unknowns goal) > 2 then [] else Option.to_list (on_each ()) in
  List.filter is_initial (goal :: (if has_moving_cell goal then on_each @ at_extreme else at_extreme @ on_each))

let derive ~assumed (obligations : Run_log.obligation list) =
  let is_stuck = ref false in
  let meet ({ goal; known } : Run_log.obligation) =
    let guards, goal = match goal with Implies (c, p) -> (c :: known.guards, p) | _ -> (known.guards, goal) in
    let facts = Route.added guards ~since:known.guards @ known.facts
    and guards = List.concat_map conjuncts (List.rev guards) in
    if Oracle.proves facts goal then None
    else
      let suffices claim =
        claim <> Bool false && Oracle.proves (claim :: facts) goal && Oracle.is_feasible (claim :: facts)
      in
      let goal = Bounds.simplify facts goal in
      let claim = if is_initial goal then Some goal else List.find_opt suffices (generalisations facts guards goal) in
      if claim = None then is_stuck := true;
      Option.map (fun claim -> (claim, conj (List.filter is_initial guards))) claim
  in
  let needed = List.filter_map meet (List.rev obligations) in
  let guarded claim =
    let guard = disj (List.filter_map (fun (other, guard) -> if other = claim then Some guard else None) needed) in
    implies (Bounds.simplify_condition (not_ claim :: assumed) guard) claim
  in
  let claims = List.map guarded (distinct (List.map fst needed)) in
  (* A contradiction would make the contract vacuous; the open goal says more. *)
  let consistent kept claim = if Oracle.is_feasible ((claim :: kept) @ assumed) then kept @ [ claim ] else kept in
  (Oracle.without_redundant assumed (List.fold_left consistent [] claims), !is_stuck)

(* The objects that hold the regions. *)
let objects facts regions =
  let whole (region : Route.region) : Route.region =
    match (region.loc.root, region.loc.path) with
    | Target _, first :: _ -> { loc = { region.loc with path = [ first ] }; sort = Flag }
    | _, Index (_, Some length) :: _ ->
      { loc = { region.loc with path = [ Index (Range (int 0, Num (Z.pred length)), Some length) ] }; sort = Flag }
    | _ -> { loc = { region.loc with path = [] }; sort = Flag }
  in
  List.map (fun (region : Route.region) -> region.loc) (Bounds.union facts (List.map whole regions))

let validity facts ~reads ~writes =
  let claims ~write regions =
    List.filter_map
      (fun loc -> match loc.root with Target _ -> Some (Valid (write, loc)) | _ -> None)
      (objects facts regions)
  in
  claims ~write:true writes @ claims ~write:false reads

let may_overlap (a : Route.region) (b : Route.region) =
  let is_reachable loc =
    match loc.root with
    | Target _ -> true
    | Var ({ scope = Global; _ } as v) ->
      let declared = C_types.declaration v in
      (declared.vstorage <> Static || declared.vaddrof) && not (Compat.is_const declared.vtype)
    | _ -> false
  in
  let last_field loc = List.find_map (function Field name -> Some name | Index _ -> None) (List.rev loc.path) in
  let is_pointed loc = match loc.root with Target _ -> true | _ -> false in
  let has_same_cells =
    match (a.sort, b.sort) with
    | Integer x, Integer y -> Cil.bitsSizeOfInt x = Cil.bitsSizeOfInt y
    | x, y -> x = Pointer && y = Pointer
  in
  let fits x y = is_pointed x && (last_field x = None || last_field x = last_field y) in
  a.loc.root <> b.loc.root && has_same_cells && is_reachable a.loc && is_reachable b.loc
  && (fits a.loc b.loc || fits b.loc a.loc)

let separations facts ~reads ~writes =
  let all = distinct (writes @ reads) in
  let holders (region : Route.region) =
    objects facts (List.filter (fun (other : Route.region) -> other.loc.root = region.loc.root) all)
  in
  let claim (a : Route.region) (b : Route.region) =
    let a, b = if a.loc.root <= b.loc.root then (a, b) else (b, a) in
    conj (List.concat_map (fun x -> List.map (apart x) (holders b)) (holders a))
  in
  List.concat_map
    (fun a -> List.filter_map (fun b -> if may_overlap a b then Some (claim a b, (a, b)) else None) all)
    writes
