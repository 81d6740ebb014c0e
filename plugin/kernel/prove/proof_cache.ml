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
