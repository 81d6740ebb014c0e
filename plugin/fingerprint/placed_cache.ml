type 'a table = {
  entries : (Place.t option list * 'a) Proof_cache.table;
  relocate : (Place.t option -> Place.t option) -> 'a -> 'a;
}

let table name ~relocate = { entries = Proof_cache.table name; relocate }

let store cache placed ~key ~places value =
  Proof_cache.store cache placed.entries ~key (List.map Place.of_loc places, value)

exception Unplaceable

let find cache placed ~key ~places =
  Option.bind (Proof_cache.find cache placed.entries ~key) @@ fun (before, value) ->
  let now = List.map Place.of_loc places in
  if before = now then Some value
  else if List.length before <> List.length now then None
  else begin
    let moves = Hashtbl.create 64 in
    List.iter2 (Hashtbl.add moves) before now;
    let move place =
      match (place, List.sort_uniq compare (Hashtbl.find_all moves place)) with
      | None, _ -> None
      | Some _, [ target ] -> target
      | Some _, _ -> raise Unplaceable
    in
    try Some (placed.relocate move value) with Unplaceable -> None
  end
