let starts_with = String.starts_with

let contains ~part text =
  match Str.search_forward (Str.regexp_string part) text 0 with _ -> true | exception Not_found -> false

let one_line text =
  let spaced = String.map (function '\n' | '\r' | '\t' -> ' ' | c -> c) text in
  String.concat " " (List.filter (( <> ) "") (String.split_on_char ' ' spaced))

let string_literal = Str.regexp "'\\\\?\"'\\|\"\\([^\"\\\n]\\|\\\\.\\)*\""
let blanks = Str.regexp "[ \n\r\t]+"

let one_line_of_code text =
  let piece = function Str.Delim literal -> literal | Str.Text code -> Str.global_replace blanks " " code in
  if not (String.contains text '"') then one_line text
  else String.trim (String.concat "" (List.map piece (Str.full_split string_literal text)))

let take n items = List.filteri (fun i _ -> i < n) items

let rec pairs = function [] -> [] | first :: rest -> List.map (fun later -> (first, later)) rest @ pairs rest

let counter () =
  let counts = Hashtbl.create 16 in
  fun key ->
    let n = 1 + Option.value (Hashtbl.find_opt counts key) ~default:0 in
    Hashtbl.replace counts key n;
    n

let unique_by key items =
  let seen = Hashtbl.create 16 in
  let first item =
    let k = key item in
    (not (Hashtbl.mem seen k))
    &&
    (Hashtbl.add seen k ();
     true)
  in
  List.filter first items

let read_file path =
  let channel = open_in_bin path in
  Fun.protect ~finally:(fun () -> close_in_noerr channel) @@ fun () ->
  really_input_string channel (in_channel_length channel)

let write_file path text =
  let channel = open_out_bin path in
  Fun.protect ~finally:(fun () -> close_out_noerr channel) @@ fun () ->
  output_string channel text;
  flush channel

let rec empty_directory path =
  let remove name =
    let entry = Filename.concat path name in
    try
      if (Unix.lstat entry).st_kind = Unix.S_DIR then (
        empty_directory entry;
        Unix.rmdir entry)
      else Unix.unlink entry
    with Unix.Unix_error _ -> ()
  in
  Array.iter remove (try Sys.readdir path with Sys_error _ -> [||])

let rec restarting call = try call () with Unix.Unix_error (Unix.EINTR, _, _) -> restarting call

(* Tarjan's algorithm. *)
let components ~key ~next roots =
  let rank = Hashtbl.create 16 and stack = ref [] and found = ref [] in
  let rec visit node =
    match Hashtbl.find_opt rank (key node) with
    | Some n -> n
    | None ->
      let own = Hashtbl.length rank in
      Hashtbl.replace rank (key node) own;
      stack := node :: !stack;
      let lowest = List.fold_left (fun lowest other -> min lowest (visit other)) own (next node) in
      if lowest = own then found := pop_until node [] :: !found;
      lowest
  and pop_until head group =
    let top = List.hd !stack in
    stack := List.tl !stack;
    Hashtbl.replace rank (key top) max_int;
    if top == head then top :: group else pop_until head (top :: group)
  in
  List.iter (fun node -> ignore (visit node)) roots;
  List.rev !found

let reachable ~key ~next roots = List.concat (components ~key ~next roots)

let memoised key compute =
  let table = Hashtbl.create 16 in
  fun argument ->
    match Hashtbl.find_opt table (key argument) with
    | Some known -> known
    | None ->
      let result = compute argument in
      Hashtbl.add table (key argument) result;
      result
