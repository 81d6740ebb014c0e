type contract = { parameters : string list; clauses : string list; sets_errno : bool }
type trust = Own of contract | Formatted | Stock | Allocator
type t = { name : string; trust : trust }

let words text = List.filter (( <> ) "") (String.split_on_char ' ' text)
let listed trust names = List.map (fun name -> { name; trust }) (words names)

let own ?(errno = false) names parameters clauses =
  listed (Own { parameters = words parameters; clauses; sets_errno = errno }) names

let string s = Printf.sprintf "requires valid_string_%s: valid_read_string(%s)" s s

let result_from sources =
  let indirect = List.map (( ^ ) "indirect:") (words sources) in
  {|assigns \result \from |} ^ if indirect = [] then {|\nothing|} else String.concat ", " indirect

let optional_output p ~from ~frame effects =
  let writes = Printf.sprintf {|assigns *%s \from %s|} p from :: frame in
  (Printf.sprintf {|requires valid_%s: %s == \null || \valid(%s)|} p p p :: writes)
  @ (Printf.sprintf {|behavior ignored: assumes %s == \null|} p :: frame)
  @ (Printf.sprintf {|behavior stored: assumes %s != \null|} p :: writes)
  @ (Printf.sprintf {|ensures \initialized(%s)|} p :: effects)
  @ [ "complete behaviors ignored, stored"; "disjoint behaviors ignored, stored" ]
