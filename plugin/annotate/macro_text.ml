let is_word_char = function 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> true | _ -> false
let rec word_end text at = if at < String.length text && is_word_char text.[at] then word_end text (at + 1) else at

(* Words, ACSL's backslash words, literals, [##], and single characters; spaces are kept. *)
let tokens text =
  let length = String.length text in
  let rec literal_end quote at =
    if at >= length then length
    else if text.[at] = '\\' then literal_end quote (at + 2)
    else if text.[at] = quote then at + 1
    else literal_end quote (at + 1)
  in
  let rec from at =
    if at >= length then []
    else
      let stop =
        match text.[at] with
        | ('"' | '\'') as quote -> literal_end quote (at + 1)
        | '#' when at + 1 < length && text.[at + 1] = '#' -> at + 2
        | c when is_word_char c || c = '\\' -> word_end text (at + 1)
        | _ -> at + 1
      in
      String.sub text at (stop - at) :: from stop
  in
  from 0

let is_space token = String.trim token = ""
let rec skip_spaces = function token :: rest when is_space token -> skip_spaces rest | rest -> rest
let trim tokens = List.rev (skip_spaces (List.rev (skip_spaces tokens)))

(* After an opening parenthesis: the arguments, and what follows the closing one. *)
let split_arguments tokens =
  let rec walk depth current found = function
    | [] -> (List.rev (trim (List.rev current) :: found), None)
    | ")" :: rest when depth = 0 -> (List.rev (trim (List.rev current) :: found), Some rest)
    | "," :: rest when depth = 0 -> walk 0 [] (trim (List.rev current) :: found) rest
    | token :: rest -> walk (depth + match token with "(" -> 1 | ")" -> -1 | _ -> 0) (token :: current) found rest
  in
  walk 0 [] [] tokens

let arguments text = List.filter (( <> ) "") (List.map (String.concat "") (fst (split_arguments (tokens text))))

let rec bind parameters args =
  match (parameters, args) with
  | [ [ "."; "."; "." ] ], args -> [ ("__VA_ARGS__", tokens (String.concat "," (List.map (String.concat "") args))) ]
  | [ name ] :: parameters, arg :: args -> (name, arg) :: bind parameters args
  | ([] | [ [] ]), ([] | [ [] ]) -> []
  | _ -> Refusal.refuse "a macro gets the wrong number of arguments"

let substitute ~expand bindings body =
  let raw token = String.concat "" (Option.value (List.assoc_opt token bindings) ~default:[ token ]) in
  let rec walk = function
    | [] -> []
    | token :: rest -> (
        match (token, skip_spaces rest) with
        | "#", name :: rest when List.mem_assoc name bindings -> Printf.sprintf "%S" (raw name) :: walk rest
        | _, "##" :: rest when not (is_space token) -> (
            match skip_spaces rest with next :: rest -> walk (tokens (raw token ^ raw next) @ rest) | [] -> [ token ])
        | _ -> Option.fold ~none:[ token ] ~some:expand (List.assoc_opt token bindings) @ walk rest)
  in
  walk body

let expand ~definition text =
  let budget = ref 100_000 in
  let rec expand ~hidden = function
    | [] -> []
    | name :: rest -> (
        decr budget;
        if !budget < 0 then Refusal.refuse "its macros expand to too much text";
        let replace bindings body rest =
          (" " :: expand ~hidden:(name :: hidden) (substitute ~expand:(expand ~hidden) bindings (trim body)))
          @ (" " :: expand ~hidden rest)
        in
        match (Option.map tokens (if List.mem name hidden then None else definition name), skip_spaces rest) with
        | Some ("(" :: header), "(" :: call -> (
            match (split_arguments header, split_arguments call) with
            | (parameters, Some body), (args, Some rest) -> replace (bind parameters args) body rest
            | _ -> name :: expand ~hidden rest)
        | (None | Some ("(" :: _)), _ -> name :: expand ~hidden rest
        | Some body, _ -> replace [] body rest)
  in
  String.concat "" (expand ~hidden:[ "assert" ] (tokens text))
