type line = Marker of { file : string; line : int; entering : bool } | Text of string

(* Frama-C runs the preprocessor on a source, then on its annotations. Only the
   first run has the flags file; the second gets its macros from the first. The
   user's flags come first, so that their
   headers hide libc's as they would for their compiler. *)
let script =
  {|flags=
for argument; do
  shift
  case $argument in @*) flags=$argument ;; *) set -- "$@" "$argument" ;; esac
  output=$argument
done
LC_ALL=C "$FRAMA_C_MCP_CC" -E -C -x c "${flags:--undef}" "$@" -I. 2>>"$FRAMA_C_MCP_LOAD/errors" || exit
[ -z "$flags" ] || cp "$output" "${flags#@}.i"
|}

let directory = ref ""
let outputs = ref []
let path name = Filename.concat !directory name

let command ~dir =
  directory := dir;
  outputs := [];
  Unix.putenv "FRAMA_C_MCP_LOAD" dir;
  Basics.write_file (path "preprocess.sh") script;
  Basics.write_file (path "errors") "";
  {|sh "$FRAMA_C_MCP_LOAD"/preprocess.sh|}

let flags_argument ~dir ~unit_index flags =
  let name = Printf.sprintf "unit%d" unit_index in
  let quote flag = "\"" ^ Str.global_replace (Str.regexp {|["\\]|}) {|\\\0|} flag ^ "\"" in
  Basics.write_file (Filename.concat dir name) (String.concat "\n" (List.map quote ("-w" :: flags)));
  outputs := !outputs @ [ Filename.concat dir (name ^ ".i") ];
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
