type t = { dir : string; read : bool; write : bool; offline : bool; environment : string }
type 'a table = string

let for_one_run () =
  let environment = Printf.sprintf "%d %h" (Unix.getpid ()) (Unix.gettimeofday ()) in
  { dir = Filename.get_temp_dir_name (); read = true; write = true; offline = false; environment }

let names = Hashtbl.create 8

let table name =
  if Hashtbl.mem names name then invalid_arg ("two tables of the cache are named " ^ name);
  Hashtbl.add names name ();
  name

let digest cache table key = Sha256.of_parts (cache.environment :: table :: key)
let path cache digest = Filename.concat (Filename.concat cache.dir (String.sub digest 0 2)) (String.sub digest 2 62)

(* The key fixes the plug-in and the table, and so the type. The seal keeps a damaged or misplaced file from Marshal. *)
let seal digest bytes = Digest.string (digest ^ bytes)

let find cache table ~key =
  if not cache.read then None
  else
    let digest = digest cache table key in
    match Basics.read_file (path cache digest) with
    | exception (Sys_error _ | End_of_file) -> None
    | text when String.length text > 16 && String.sub text 0 16 = seal digest (Str.string_after text 16) ->
      Some (Marshal.from_string text 16)
    | _ -> None

let store cache table ~key value =
  if cache.write then begin
    let digest = digest cache table key and bytes = Marshal.to_string value [] in
    let target = path cache digest in
    let draft = Printf.sprintf "%s.%d" target (Unix.getpid ()) in
    try
      (try Unix.mkdir (Filename.dirname target) 0o700 with Unix.Unix_error (Unix.EEXIST, _, _) -> ());
      Basics.write_file draft (seal digest bytes ^ bytes);
      Sys.rename draft target
    with Sys_error _ | Unix.Unix_error _ -> ( try Sys.remove draft with Sys_error _ -> ())
  end

type 'a placed = {
  entries : (Place.t option list * 'a) table;
  relocate : (Place.t option -> Place.t option) -> 'a -> 'a;
}

let placed name ~relocate = { entries = table name; relocate }

let store_placed cache placed ~key ~places value =
  store cache placed.entries ~key (List.map Place.of_loc places, value)

exception Unplaceable

let find_placed cache placed ~key ~places =
  Option.bind (find cache placed.entries ~key) @@ fun (before, value) ->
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
