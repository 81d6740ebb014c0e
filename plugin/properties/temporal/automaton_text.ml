type token = { start : int; text : string }

let is_word = function 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> true | _ -> false

let normalise text =
  Str.global_replace (Str.regexp "\r\n?") "\n" (Str.replace_first (Str.regexp "^\xEF\xBB\xBF") "" text)

let tokens text =
  let length = String.length text in
  let is_at i part = i + String.length part <= length && String.sub text i (String.length part) = part in
  let rec past part i =
    if i >= length then length else if is_at i part then i + String.length part else past part (i + 1)
  in
  let rec word_end i = if i < length && is_word text.[i] then word_end (i + 1) else i in
  let rec from i found =
    if i >= length then List.rev found
    else if is_at i "//" then from (past "\n" i) found
    else if is_at i "/*" then from (past "*/" (i + 2)) found
    else if String.contains " \t\r\n" text.[i] then from (i + 1) found
    else
      let stop = if is_at i "{{" then i + 2 else max (i + 1) (word_end i) in
      from stop ({ start = i; text = String.sub text i (stop - i) } :: found)
  in
  from 0 []

let function_tokens text =
  let rec scan ~listing = function
    | { text = "%"; _ } :: { text = "observables"; _ } :: rest -> scan ~listing:true rest
    | { text = ";"; _ } :: rest -> scan ~listing:false rest
    | { text = "CALL" | "RETURN" | "COR"; _ } :: { text = "("; _ } :: name :: rest -> name :: scan ~listing rest
    | name :: ({ text = "(" | "{{"; _ } :: _ as rest) when is_word name.text.[0] -> name :: scan ~listing rest
    | name :: rest when listing && is_word name.text.[0] -> name :: scan ~listing rest
    | _ :: rest -> scan ~listing rest
    | [] -> []
  in
  scan ~listing:false (tokens text)

let functions text = List.sort_uniq compare (List.map (fun token -> token.text) (function_tokens text))

let rename names text =
  let replace token text =
    let stop = token.start + String.length token.text in
    match List.assoc_opt token.text names with
    | Some other -> String.sub text 0 token.start ^ other ^ String.sub text stop (String.length text - stop)
    | None -> text
  in
  List.fold_right replace (function_tokens text) text

let has_acceptance text =
  let rec scan = function
    | { text = "%"; _ } :: { text = "accept"; _ } :: _ -> true
    | _ :: rest -> scan rest
    | [] -> false
  in
  scan (tokens text)
