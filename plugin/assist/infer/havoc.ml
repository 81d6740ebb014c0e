open Sym
open Route

let by_family regions =
  let of_family key = List.filter (fun region -> family region = key) regions in
  List.map (fun key -> (List.hd (of_family key), of_family key)) (distinct (List.map family regions))

let unknown version region cell = Read (version, with_indices region.loc cell, region.sort)

let forget version regions route =
  List.fold_left (fun route region -> write_family route region (unknown version region)) route regions

let inside regions cell = disj (List.map (fun region -> contains region cell) regions)

(* Frames bind negative numbers, which tells them from other facts. *)
let is_frame = function Forall (k, _) -> k < 0 | _ -> false

let frame version ~before regions =
  let of_family (first, all) =
    let variables = List.map (fun _ -> -fresh ()) (indices first.loc) in
    let cell = List.map (fun k -> Bound k) variables in
    let kept =
      has_value first.sort (unknown version first cell) (read before (with_indices first.loc cell) first.sort)
    in
    List.fold_right forall variables (implies (not_ (inside all cell)) kept)
  in
  List.filter (( <> ) (Bool true)) (List.map of_family (by_family regions))

let substitute unknown ~by route =
  let changes fact = mentions unknown fact && not (List.memq fact route.guards) in
  let changed, kept = List.partition changes route.facts in
  let informative =
    List.filter (fun fact -> not (Oracle.proves kept fact)) (List.rev_map (replace unknown ~by) changed)
  in
  let link = if List.exists (mentions unknown) route.guards then [ eq unknown by ] else [] in
  assume { (map_values (replace unknown ~by) route) with facts = kept } (link @ informative)

(* The values that a fact gives to a cell of the family, each with its condition. *)
let definitions version region cell fact =
  let is_known e = not (has_version (( = ) version) e) in
  let is_ours = function Read (v, loc, sort) -> v = version && family { loc; sort } = family region | _ -> false in
  let instantiate bound conditions target value =
    let unify (condition, value, bound, pending) wanted =
      let index = List.hd pending and pending = List.tl pending in
      match
        List.find_map (fun k -> Option.map (fun by -> (k, by)) (solve_for (Bound k) (sub index wanted))) bound
      with
      | Some (k, by) ->
        let put = replace (Bound k) ~by in
        (put condition, put value, List.filter (( <> ) k) bound, List.map put pending)
      | None -> (conj [ condition; eq index wanted ], value, bound, pending)
    in
    let written = match target with Read (_, loc, _) -> indices loc | _ -> [] in
    match List.fold_left unify (conj conditions, value, bound, written) cell with
    | condition, value, [], _ when condition <> Bool false && is_known condition && is_known value ->
      [ (condition, value) ]
    | _ -> []
  in
  let rec search bound conditions = function
    | Forall (k, p) -> search (k :: bound) conditions p
    | Implies (c, p) -> search bound (c :: conditions) p
    | And all -> List.concat_map (search bound conditions) all
    | Eq e ->
      let solved (atom, _) =
        match solve_for atom e with
        | Some value when is_ours atom -> instantiate bound conditions atom value
        | _ -> []
      in
      List.concat_map solved (fst (linear e))
    | Same (a, b) when is_ours a -> instantiate bound conditions a b
    | Same (a, b) when is_ours b -> instantiate bound conditions b a
    | Read _ as flag when is_ours flag -> instantiate bound conditions flag (Bool true)
    | _ -> []
  in
  if is_frame fact then [] else search [] [] fact

let defined_value version facts region cell =
  let found = List.concat_map (definitions version region cell) (List.rev facts) in
  List.fold_right (fun (condition, value) other -> ite condition value other) found (unknown version region cell)

let rec settle_cells version cells route =
  let value_of region =
    let value = Bounds.simplify route.facts (defined_value version route.facts region (indices region.loc)) in
    if has_version (( = ) version) value then None else Some (region, value)
  in
  match List.find_map value_of cells with
  | None -> route
  | Some (region, by) ->
    let cell = unknown version region (indices region.loc) in
    let route = substitute cell ~by route in
    let is_alone =
      indices region.loc = []
      || not
        (List.exists
           (fun fact -> has_quantifier fact && (not (is_frame fact)) && has_version (( = ) version) fact)
           route.facts)
    in
    let route = if is_alone then route else assume route [ has_value region.sort cell by ] in
    settle_cells version (List.filter (( != ) region) cells) route

let settle version ~before regions route =
  let is_untouched region = read route region.loc region.sort = Read (version, region.loc, region.sort) in
  let rebuild stated (first, all) =
    let values cell =
      let own = List.filter is_one_cell all and ranges = List.filter (fun region -> not (is_one_cell region)) all in
      let old = read before (with_indices first.loc cell) first.sort in
      let in_ranges =
        if ranges = [] then old else ite (inside ranges cell) (defined_value version stated.facts first cell) old
      in
      List.fold_right
        (fun region other -> ite (contains region cell) (read stated region.loc region.sort) other)
        own in_ranges
    in
    let _, _, some_cell = any_cell first in
    if indices first.loc <> [] && is_untouched { first with loc = some_cell } then Some (first, values) else None
  in
  let stated = settle_cells version (List.filter is_one_cell regions) route in
  let rebuilt = List.filter_map (rebuild stated) (by_family regions) in
  let settled = List.fold_left (fun route (first, values) -> write_family route first values) stated rebuilt in
  (* A frame says nothing more once every cell of its family has a value. *)
  let is_spent fact = is_frame fact && has_version (( = ) version) fact && List.for_all is_one_cell regions in
  { settled with facts = List.filter (fun fact -> not (is_spent fact)) settled.facts }
