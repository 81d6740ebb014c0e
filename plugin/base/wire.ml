type t = Yojson.Basic.t

exception Refused of string

let refuse format = Printf.ksprintf (fun text -> raise (Refused text)) format
let obj members : t = `Assoc (List.filter (fun (_, value) -> value <> `Null) members)
let string text : t = `String text
let int n : t = `Int n
let bool b : t = `Bool b
let list encode items : t = `List (List.rev (List.rev_map encode items))
let option encode : _ -> t = function Some value -> encode value | None -> `Null

let extend (json : t) added =
  match json with
  | `Assoc members -> obj (List.filter (fun (key, _) -> not (List.mem_assoc key added)) members @ added)
  | _ -> obj added

let member key : t -> t = function
  | `Assoc members -> Option.value (List.assoc_opt key members) ~default:`Null
  | _ -> `Null

let find key json = match member key json with `Null -> None | value -> Some value
let find_string key json = match member key json with `String text -> Some text | _ -> None
let find_int key json = match member key json with `Int n -> Some n | _ -> None
let required key = function Some value -> value | None -> refuse "the request has no valid '%s'" key
let get_string key json = required key (find_string key json)
let get_int key json = required key (find_int key json)
let get_bool key json = member key json = `Bool true
let get_list key json = match member key json with `List items -> items | _ -> []
let get_strings key json = List.filter_map (function `String s -> Some s | _ -> None) (get_list key json)
let to_string json = Yojson.Basic.to_string json
let of_string text = Yojson.Basic.from_string text
