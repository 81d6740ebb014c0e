module Names = Set.Make (String)

type sexp = Atom of string | Node of sexp list

exception Unexpected

(* Each command, with the comment before it, which Why3 fills with its name. *)
let parse text =
  let length = String.length text and comment = ref "" in
  let until stop from = try String.index_from text from stop with Not_found -> length in
  let rec atom_end at =
    if at >= length then at
    else match text.[at] with ' ' | '\n' | '\t' | '(' | ')' | ';' -> at | _ -> atom_end (at + 1)
  in
  let rec items at found ~depth =
    if at >= length then if depth = 0 then (List.rev found, at) else raise Unexpected
    else
      match text.[at] with
      | ' ' | '\n' | '\t' -> items (at + 1) found ~depth
      | ';' ->
        let stop = until '\n' at in
        if depth = 0 then comment := String.sub text at (stop - at);
        items stop found ~depth
      | ')' -> if depth = 0 then raise Unexpected else (List.rev found, at + 1)
      | '(' ->
        let inner, next = items (at + 1) [] ~depth:(depth + 1) in
        let named = (!comment, Node (List.map snd inner)) in
        if depth = 0 then comment := "";
        items next (named :: found) ~depth
      | '"' | '|' -> raise Unexpected
      | _ ->
        let stop = atom_end at in
        items stop (("", Atom (String.sub text at (stop - at))) :: found) ~depth
  in
  fst (items 0 [] ~depth:0)

let rec print buffer = function
  | Atom word -> Buffer.add_string buffer word
  | Node items ->
    Buffer.add_char buffer '(';
    List.iteri
      (fun i item ->
         if i > 0 then Buffer.add_char buffer ' ';
         print buffer item)
      items;
    Buffer.add_char buffer ')'

let rec atoms found = function Atom word -> Names.add word found | Node items -> List.fold_left atoms found items

let rec in_patterns found = function
  | Atom _ -> found
  | Node (Atom "!" :: body :: attributes) -> in_patterns (atoms found (Node attributes)) body
  | Node items -> List.fold_left in_patterns found items

(* [(forall ((x S) ...) (= (f x ...) body))], where the body does not use [f]. *)
let definition = function
  | Node [ Atom "assert"; Node [ Atom "forall"; Node bound; (Node (Atom "!" :: equation :: _) | equation) ] ] -> (
      let variables = List.map (function Node [ v; _ ] -> v | _ -> raise Unexpected) bound in
      match equation with
      | Node [ Atom "="; Node (Atom f :: args); body ]
        when args = variables && not (Names.mem f (atoms Names.empty body)) ->
        Some (f, bound, body)
      | _ -> None)
  | _ -> None

(* Only where the axiom directly follows the declaration, and no trigger needs the symbol. *)
let inline_definitions commands =
  let triggers =
    List.fold_left
      (fun found (_, c) -> if definition c = None then in_patterns found c else found)
      Names.empty commands
  in
  let rec walk = function
    | ((name, Node [ Atom "declare-fun"; Atom f; _; sort ]) as declaration) :: ((_, next) :: after as rest) -> (
        match definition next with
        | Some (defined, bound, body) when defined = f && not (Names.mem f triggers) ->
          (name, Node [ Atom "define-fun"; Atom f; Node bound; sort; body ]) :: walk after
        | _ -> declaration :: walk rest)
    | command :: rest -> command :: walk rest
    | [] -> []
  in
  walk commands

type symbol = { rank : int; uses : Names.t; opaque : Names.t  (** the declared symbols behind it *) }

let symbols commands =
  let table = Hashtbl.create 128 in
  let known sexp = Names.filter (Hashtbl.mem table) (atoms Names.empty sexp) in
  let behind uses = Names.fold (fun name -> Names.union (Hashtbl.find table name).opaque) uses Names.empty in
  let note rank (_, command) =
    match command with
    | Node (Atom ("declare-fun" | "declare-const") :: Atom f :: _) ->
      Hashtbl.replace table f { rank; uses = Names.empty; opaque = Names.singleton f }
    | Node (Atom "define-fun" :: Atom f :: rest) ->
      let uses = known (Node rest) in
      Hashtbl.replace table f { rank; uses; opaque = behind uses }
    | _ -> ()
  in
  List.iteri note commands;
  (table, known, behind)

(* The value of a division by zero, of which no axiom says anything. *)
let is_division name = name = "c.div0" || name = "c.mod0"

let select commands =
  let table, known, behind = symbols commands in
  let needed = Hashtbl.create 64 in
  let rec need name =
    if not (Hashtbl.mem needed name) then begin
      Hashtbl.add needed name ();
      Names.iter need (Hashtbl.find table name).uses
    end
  in
  let is_assertion = function Node (Atom "assert" :: _) -> true | _ -> false in
  let goal =
    List.fold_left (fun last (_, command) -> if is_assertion command then Some command else last) None commands
  in
  let is_goal command = match goal with Some goal -> goal == command | None -> false in
  (* A library axiom describes the newest symbol in it. WP names the user's lemmas Q_. *)
  let relevance (name, command) =
    let uses = known command in
    let opaque = Names.elements (behind uses) in
    let newest = List.sort (fun a b -> compare (Hashtbl.find table b).rank (Hashtbl.find table a).rank) opaque in
    let is_relevant () =
      match command with
      | Node (Atom ("declare-fun" | "declare-const" | "define-fun") :: Atom f :: _) -> Hashtbl.mem needed f
      | _ when is_goal command || not (is_assertion command) -> true
      | _ when Basics.contains ~part:"Q_" name ->
        List.for_all is_division opaque || List.exists (Hashtbl.mem needed) opaque
      | _ -> List.exists (fun f -> Hashtbl.mem needed f && not (is_division f)) (Basics.take 1 newest)
    in
    (command, uses, is_relevant)
  in
  let judged = List.map relevance commands in
  let rec grow () =
    let before = Hashtbl.length needed in
    List.iter (fun (_, uses, is_relevant) -> if is_relevant () then Names.iter need uses) judged;
    if Hashtbl.length needed > before then grow ()
  in
  grow ();
  List.filter_map (fun (command, _, is_relevant) -> if is_relevant () then Some command else None) judged

let prune text =
  match select (inline_definitions (parse text)) with
  | exception Unexpected -> text
  | commands ->
    let buffer = Buffer.create 4096 in
    List.iter
      (fun command ->
         print buffer command;
         Buffer.add_char buffer '\n')
      commands;
    Buffer.contents buffer
