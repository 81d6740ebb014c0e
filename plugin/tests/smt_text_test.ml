open Harness
open Smt_text

let rec random_tree random depth =
  if depth = 0 || Random.State.bool random then
    Atom (pick random [ "x"; "c.div"; "0"; "<="; ":pattern"; "!"; "#b01" ])
  else List (some random ~most:4 (fun () -> random_tree random (depth - 1)))

let rec spaced random tree =
  let gap () = pick random [ " "; "\n"; "\t"; "\r\n"; " ; a (comment) \"|\n"; ";)\n" ] in
  match tree with
  | Atom word -> word ^ gap ()
  | List items -> "(" ^ text_of random ~most:1 [ gap () ] ^ String.concat "" (List.map (spaced random) items) ^ ")"

let tests =
  [
    test "commands are read without their comments" (fun () ->
        check "misread"
          (read ";; name\n(assert (f x)) ; (\n(check-sat)"
           = Some [ List [ Atom "assert"; List [ Atom "f"; Atom "x" ] ]; List [ Atom "check-sat" ] ]));
    test "what is unbalanced or quoted is not read" (fun () ->
        List.iter
          (fun text -> check text (read text = None))
          [ "(a"; "a)"; "(a))("; "(echo \"x)\")"; "(|a b|)"; "(a|;|)"; "(a\"; \")"; "(a ; )" ]);
    test "only the facts about a variable that nothing else names are dropped" (fun () ->
        let facts base =
          Printf.sprintf
            "(assert (= (region %s) 0)) (assert (forall ((t M)) (=> (linked t) (= (select t %s) 4)))) \
             (assert (forall ((t I)) (=> (cinits t) (= (select t (shift (global %s) 0)) true))))"
            base base base
        and goal = "(assert (not (p (global 41) (global (- 43)))))" in
        let commands parts = Option.get (read (String.concat " " parts)) in
        check "kept"
          (Smt_variables.only_named (commands [ facts "41"; facts "42"; facts "(- 43)"; facts "(- 44)"; goal ])
           = commands [ facts "41"; facts "(- 43)"; goal ]));
    test "shift becomes an axiom only where a quantifier uses it" (fun () ->
        let commands text = Option.get (read text) and definition = "(define-fun shift ((p A) (k Int)) A (f p k))" in
        let ground = commands (definition ^ "(assert (g (shift a 1)))")
        and quantified = "(assert (forall ((i Int)) (g (shift a i))))"
        and axiom =
          "(declare-fun shift (A Int) A) \
           (assert (forall ((p A) (k Int)) (! (= (shift p k) (f p k)) :pattern ((shift p k)))))"
        in
        check "ground" (Smt_shift.as_trigger ground = ground);
        check "quantified" (Smt_shift.as_trigger (commands (definition ^ quantified)) = commands (axiom ^ quantified)));
    test "depth takes no stack" (fun () ->
        check "misread" (Option.is_some (read (String.make 1_000_000 '(' ^ String.make 1_000_000 ')'))));
    property "spaces and comments change nothing" (fun random ->
        let trees = some random ~most:4 (fun () -> random_tree random 4) in
        check "written" (read (write trees) = Some trees);
        check "spaced" (read (String.concat "" (List.map (spaced random) trees)) = Some trees));
    property "any text is refused, or survives being written again" (fun random ->
        match read (text_of random ~most:12 [ "("; ")"; "()"; "a"; " "; ";"; "\n"; "\""; "|" ]) with
        | Some trees -> check "changed" (read (write trees) = Some trees)
        | None -> ());
  ]
