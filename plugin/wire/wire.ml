type t = Yojson.Basic.t

let obj members : t = `Assoc (List.filter (fun (_, value) -> value <> `Null) members)
let string text : t = `String text
let int n : t = `Int n
let bool b : t = `Bool b
let list encode items : t = `List (List.rev (List.rev_map encode items))
let option encode : _ -> t = function Some value -> encode value | None -> `Null

let strings = list string
let text = option string
let error result = ("error", match result with Ok _ -> `Null | Error why -> string why)
let function_name kf = string (Funcs.name kf)
let place = option (fun ({ file; line } : Place.t) -> obj [ ("file", string file); ("line", int line) ])
let loc location = place (Place.of_loc location)

type 'a decoder = t -> 'a

let mismatch wanted json = Refusal.refuse "the request has %s where %s should be" (Yojson.Basic.to_string json) wanted
let as_string : t -> string = function `String text -> text | other -> mismatch "a string" other
let as_int : t -> int = function `Int n -> n | other -> mismatch "an integer" other
let as_bool : t -> bool = function `Bool b -> b | other -> mismatch "a boolean" other
let as_list decode : t -> _ = function `List items -> List.map decode items | other -> mismatch "a list" other

let find key decode : t -> _ = function
  | `Assoc members -> (
      match List.assoc_opt key members with None | Some `Null -> None | Some value -> Some (decode value))
  | other -> mismatch "an object" other

let get key decode json =
  match find key decode json with Some value -> value | None -> Refusal.refuse "the request has no '%s'" key

let get_string key = get key as_string
let get_int key = get key as_int
let get_bool key = get key as_bool
let get_strings key = get key (as_list as_string)
let find_string key = find key as_string
let find_int key = find key as_int
let to_string json = Yojson.Basic.to_string json
let of_string text = Yojson.Basic.from_string text
