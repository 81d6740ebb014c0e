open Smt_text

let shift = "shift"

let rec is_quantified = function
  | List [ Atom ("forall" | "exists"); _; body ] -> Names.mem shift (atoms Names.empty body)
  | List items -> List.exists is_quantified items
  | Atom _ -> false

let restate = function
  | List [ Atom "define-fun"; (Atom name as f); (List [ List [ p; address ]; List [ k; count ] ] as bound); sort; body ]
    when name = shift ->
    let call = List [ f; p; k ] in
    let equation = List [ Atom "!"; List [ Atom "="; call; body ]; Atom ":pattern"; List [ call ] ] in
    [
      List [ Atom "declare-fun"; f; List [ address; count ]; sort ];
      List [ Atom "assert"; List [ Atom "forall"; bound; equation ] ];
    ]
  | command -> [ command ]

let as_trigger commands = if List.exists is_quantified commands then List.concat_map restate commands else commands
