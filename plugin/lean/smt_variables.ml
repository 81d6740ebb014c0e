open Smt_text

(* A variable is a number; a constant's is negative. *)
let number = function
  | (Atom digits | List [ Atom "-"; Atom digits ]) when Option.is_some (int_of_string_opt digits) -> Some digits
  | _ -> None

let rec address_in = function
  | List [ Atom "global"; base ] -> number base
  | List items -> List.find_map address_in items
  | Atom _ -> None

let subject = function
  | List [ Atom "assert"; List [ Atom "="; List [ Atom "region"; base ]; Atom _ ] ] -> number base
  | List [ Atom "assert"; List [ Atom "forall"; _; List [ Atom "=>"; List [ Atom predicate; Atom _ ]; fact ] ] ] -> (
      match (predicate, fact) with
      | "linked", List [ Atom "="; List [ Atom "select"; _; base ]; _ ] -> number base
      | "cinits", _ -> address_in fact
      | _ -> None)
  | _ -> None

let only_named commands =
  let named = List.fold_left atoms Names.empty (List.filter (fun command -> subject command = None) commands) in
  List.filter (fun command -> Option.fold ~none:true ~some:(Fun.flip Names.mem named) (subject command)) commands
