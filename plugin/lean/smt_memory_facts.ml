open Smt_text

type fact = { predicate : string; memory : string; sort : t; body : t }

let fact = function
  | List
      [
        Atom "assert";
        List
          [
            Atom "forall";
            List [ List [ Atom memory; (List (Atom "Array" :: _) as sort) ] ];
            List [ Atom "=>"; List [ Atom (("linked" | "sconst" | "cinits") as predicate); Atom argument ]; body ];
          ];
      ]
    when argument = memory ->
    Some { predicate; memory; sort; body }
  | _ -> None

(* Why3 puts no dot in a name. *)
let with_facts predicate = "c." ^ predicate

let definition facts { predicate; sort; _ } =
  let m = Atom "c.m" in
  let at_m fact = List [ Atom "let"; List [ List [ Atom fact.memory; m ] ]; fact.body ] in
  let own = List.filter (fun fact -> fact.predicate = predicate) facts in
  let body = List (Atom "and" :: List [ Atom predicate; m ] :: List.map at_m own) in
  List [ Atom "define-fun"; Atom (with_facts predicate); List [ List [ m; sort ] ]; Atom "Bool"; body ]

let apply commands =
  match List.rev commands with
  | (List [ Atom "check-sat" ] as check) :: List [ Atom "assert"; (List [ Atom "not"; _ ] as goal) ] :: before ->
    let facts = List.filter_map fact (List.rev before) in
    let defined = Basics.unique_by (fun fact -> fact.predicate) facts in
    let rec rewrite = function
      | List [ Atom name; memory ] when List.exists (fun fact -> fact.predicate = name) defined ->
        List [ Atom (with_facts name); rewrite memory ]
      | List items -> List (List.map rewrite items)
      | Atom _ as atom -> atom
    in
    List.rev (List.filter (fun command -> Option.is_none (fact command)) before)
    @ List.map (definition facts) defined
    @ [ List [ Atom "assert"; rewrite goal ]; check ]
  | _ -> commands
