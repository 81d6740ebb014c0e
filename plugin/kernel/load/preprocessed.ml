type line = Marker of { file : string; line : int; entering : bool } | Text of string

let directory = ref ""
let outputs = Per_load.cell []
let path name = Filename.concat !directory name

let write_list name items =
  Basics.write_file (path name) (String.concat "" (List.map (fun item -> item ^ "\000") items))

(* The server's binary runs the preprocessor and vets its output; src/session/preprocessor reads these files. Frama-C
   gives the command to a shell and expands [%] in it, so it holds no path. *)
let command ~dir ~excluded =
  directory := dir;
  Unix.putenv "FRAMA_C_MCP_LOAD" dir;
  write_list "libc" [ Compat.libc_dir () ];
  write_list "excluded" excluded;
  Basics.write_file (path "errors") "";
  {|"$FRAMA_C_MCP_SERVER" 2>>"$FRAMA_C_MCP_LOAD"/errors --run-compiler frama-c|}

let flags_argument ~unit_index flags =
  let name = Printf.sprintf "unit%d" unit_index in
  write_list name flags;
  outputs := !outputs @ [ path (name ^ ".i") ];
  {|@"$FRAMA_C_MCP_LOAD"/|} ^ name

let errors () = try Basics.read_file (path "errors") with Sys_error _ -> ""
let marker = Str.regexp {|# \([0-9]+\) "\(.*\)"\([ 0-9]*\)$|}
let escape = Str.regexp {|\\\([0-3][0-7][0-7]\|.\)|}

let unescape name =
  let decode text =
    let code = Str.matched_group 1 text in
    if String.length code = 3 then String.make 1 (Char.chr (int_of_string ("0o" ^ code))) else code
  in
  Str.global_substitute escape decode name

let classify text =
  if Basics.starts_with ~prefix:"# " text && Str.string_match marker text 0 then
    let line = int_of_string (Str.matched_group 1 text) and flags = Str.matched_group 3 text in
    let name = Str.matched_group 2 text in
    Marker { file = unescape name; line; entering = Basics.starts_with ~prefix:" 1" flags }
  else Text text

let map_units read =
  let lines output = List.rev (List.rev_map classify (String.split_on_char '\n' (Basics.read_file output))) in
  List.map (fun output -> read (lines output)) (List.filter Sys.file_exists !outputs)

let included () =
  let entered = function
    | Marker { file; entering = true; _ } when file <> "" && file.[0] <> '<' -> Some file
    | _ -> None
  in
  List.sort_uniq compare (List.concat (map_units (List.filter_map entered)))
