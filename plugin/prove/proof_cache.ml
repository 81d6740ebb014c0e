type t = { dir : string; read : bool; write : bool; offline : bool; environment : string }

let of_json json =
  {
    dir = Option.value (Wire.find_string "dir" json) ~default:"";
    read = Wire.get_bool "read" json;
    write = Wire.get_bool "write" json;
    offline = Wire.get_bool "offline" json;
    environment = Option.value (Wire.find_string "environment" json) ~default:"";
  }

let is_offline cache = cache.offline

let path cache key =
  let digest = Sha256.hex (String.concat "\000" (cache.environment :: key)) in
  Filename.concat (Filename.concat cache.dir (String.sub digest 0 2)) (String.sub digest 2 62)

let find cache ~key =
  if not cache.read then None
  else try Some (Wire.of_string (Basics.read_file (path cache key))) with Sys_error _ | End_of_file | Yojson.Json_error _ -> None

let store cache ~key value =
  if cache.write then begin
    let target = path cache key in
    let draft = Printf.sprintf "%s.%d" target (Unix.getpid ()) in
    try
      (try Unix.mkdir (Filename.dirname target) 0o700 with Unix.Unix_error (Unix.EEXIST, _, _) -> ());
      Basics.write_file draft (Wire.to_string value);
      Sys.rename draft target
    with Sys_error _ | Unix.Unix_error _ -> ( try Sys.remove draft with Sys_error _ -> ())
  end

let store_placed cache ~key ~places value =
  if cache.write then store cache ~key (`Assoc [ ("places", Wire.list Place.json places); ("value", value) ])

exception Unplaceable

let relocate moves value =
  let moved place =
    match List.sort_uniq compare (Hashtbl.find_all moves place) with [ target ] -> target | _ -> raise Unplaceable
  in
  let rec walk : Wire.t -> Wire.t = function
    | `Assoc _ as libc_message when Wire.get_bool "libc" libc_message -> libc_message
    | `Assoc members -> `Assoc (List.map (fun (key, v) -> (key, if key = "place" then moved v else walk v)) members)
    | `List items -> Wire.list walk items
    | other -> other
  in
  walk value

let find_placed cache ~key ~places =
  Option.bind (find cache ~key) @@ fun entry ->
  let before = Wire.get_list "places" entry and now = List.map Place.json places in
  if before = now then Wire.find "value" entry
  else if List.length before <> List.length now then None
  else begin
    let moves = Hashtbl.create 64 in
    List.iter2 (Hashtbl.add moves) before now;
    try Some (relocate moves (Wire.member "value" entry)) with Unplaceable -> None
  end
