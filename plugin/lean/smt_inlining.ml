open Smt_text

let rec in_patterns found = function
  | Atom _ -> found
  | List (Atom "!" :: body :: attributes) -> in_patterns (atoms found (List attributes)) body
  | List items -> List.fold_left in_patterns found items

(* [(forall ((x S) ...) (= (f x ...) body))], where the body does not use [f]. *)
let definition = function
  | List [ Atom "assert"; List [ Atom "forall"; List bound; (List (Atom "!" :: equation :: _) | equation) ] ] -> (
      let variables = List.map (function List [ v; _ ] -> v | other -> other) bound in
      match equation with
      | List [ Atom "="; List (Atom f :: args); body ]
        when args = variables && not (Names.mem f (atoms Names.empty body)) ->
        Some (f, bound, body)
      | _ -> None)
  | _ -> None

(* Only where the axiom directly follows the declaration, and no trigger needs the symbol. *)
let apply commands =
  let note found command = if definition command = None then in_patterns found command else found in
  let triggers = List.fold_left note Names.empty commands in
  let rec walk = function
    | (List [ Atom "declare-fun"; Atom f; _; sort ] as declaration) :: (next :: after as rest) -> (
        match definition next with
        | Some (defined, bound, body) when defined = f && not (Names.mem f triggers) ->
          List [ Atom "define-fun"; Atom f; List bound; sort; body ] :: walk after
        | _ -> declaration :: walk rest)
    | command :: rest -> command :: walk rest
    | [] -> []
  in
  walk commands
