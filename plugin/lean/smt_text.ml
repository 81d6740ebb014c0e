type t = Atom of string | List of t list

let read text =
  let length = String.length text in
  let rec skip_to is_end at = if at >= length || is_end text.[at] then at else skip_to is_end (at + 1) in
  let ends_line c = c = '\n' || c = '\r' in
  let ends_atom = function ' ' | '\n' | '\r' | '\t' | '(' | ')' | ';' | '"' | '|' -> true | _ -> false in
  (* [outer] holds the items so far of each list that is still open. *)
  let rec scan at items outer =
    if at >= length then match outer with [] -> Some (List.rev items) | _ :: _ -> None
    else
      match (text.[at], outer) with
      | (' ' | '\n' | '\r' | '\t'), _ -> scan (at + 1) items outer
      | ';', _ -> scan (skip_to ends_line at) items outer
      | '(', _ -> scan (at + 1) [] (items :: outer)
      | ')', siblings :: outer -> scan (at + 1) (List (List.rev items) :: siblings) outer
      | (')' | '"' | '|'), _ -> None
      | _ ->
        let stop = skip_to ends_atom at in
        scan stop (Atom (String.sub text at (stop - at)) :: items) outer
  in
  scan 0 [] []

let write commands =
  let buffer = Buffer.create 4096 in
  let rec add = function
    | Atom word -> Buffer.add_string buffer word
    | List items ->
      Buffer.add_char buffer '(';
      List.iteri
        (fun i item ->
           if i > 0 then Buffer.add_char buffer ' ';
           add item)
        items;
      Buffer.add_char buffer ')'
  in
  List.iter
    (fun command ->
       add command;
       Buffer.add_char buffer '\n')
    commands;
  Buffer.contents buffer

let rewrite change text = match read text with Some commands -> write (change commands) | None -> text

module Names = Set.Make (String)

let rec atoms found = function Atom word -> Names.add word found | List items -> List.fold_left atoms found items
