open Harness

let automaton =
  {|%init: A; %observables: lock, unlock;
// CALL(commented) %accept
A: { CALL(lock) } -> B | { send{{ n > 0 }}() } -> A; /* RETURN(hidden) */
B: { RETURN(unlock) && COR(poll) } -> A;|}

let pieces =
  [
    "CALL";
    "RETURN";
    "(";
    ")";
    "{{";
    "}";
    "%";
    "observables";
    "accept";
    ";";
    ",";
    " ";
    "\n";
    "//";
    "/*";
    "*/";
    " f ";
    " g ";
    "\xff";
  ]

let tests =
  [
    test "each way to name a function, outside comments" (fun () ->
        equal_lists [ "lock"; "poll"; "send"; "unlock" ] (Automaton_text.functions automaton));
    test "acceptance counts outside comments only" (fun () ->
        check "found in a comment" (not (Automaton_text.has_acceptance automaton));
        check "not found" (Automaton_text.has_acceptance ("% accept: A;" ^ automaton)));
    test "renaming leaves states and comments" (fun () ->
        equal "f: { CALL(other) } -> f; // CALL(f)"
          (Automaton_text.rename [ ("f", "other") ] "f: { CALL(f) } -> f; // CALL(f)"));
    property "renaming there and back changes nothing" (fun random ->
        let text = text_of random ~most:16 pieces in
        equal text (Automaton_text.rename [ ("longer", "f") ] (Automaton_text.rename [ ("f", "longer") ] text)));
    property "a renamed function is no longer named" (fun random ->
        let renamed = Automaton_text.rename [ ("f", "h") ] (text_of random ~most:16 pieces) in
        check renamed (not (List.mem "f" (Automaton_text.functions renamed))));
  ]
