open Harness

let macros =
  [
    ("N", " 8");
    ("TWICE", "(x) ((x) + (x))");
    ("SELF", " (SELF + 1)");
    ("PING", " PONG");
    ("PONG", " PING");
    ("JOIN", "(a, b) a ## b");
    ("QUOTE", "(x) #x");
    ("ALL", "(...) f(__VA_ARGS__)");
    ("NONE", "() 0");
    ("valid", " broken");
  ]

let expand = Macro_text.expand ~definition:(fun name -> List.assoc_opt name macros)
let words text = List.filter (fun token -> String.trim token <> "") (Macro_text.tokens text)
let expands text expected = equal_lists (words expected) (words (expand text))
let pieces = List.map fst macros @ [ "("; ")"; ","; " "; "#"; "##"; "\""; "'"; "\\"; "x"; "1"; "..."; "\xc3\xa9" ]

let tests =
  [
    test "an object and a function" (fun () -> expands "TWICE(N) < N" "((8) + (8)) < 8");
    test "a function's name alone stays" (fun () -> expands "TWICE + 1" "TWICE + 1");
    test "a macro does not expand inside itself" (fun () -> expands "SELF PING" "(SELF + 1) PING");
    test "pasting and quoting" (fun () -> expands "JOIN(a, 1) QUOTE(N)" {|a1 "N"|});
    test "variable and empty arguments" (fun () -> expands "ALL(1, (2, N)) NONE()" "f(1, (2, 8)) 0");
    test "literals and ACSL's words stay" (fun () -> expands {|"N" 'N' \valid(N1)|} {|"N" 'N' \valid(N1)|});
    test "a wrong number of arguments is refused" (fun () -> refuses (fun () -> expand "JOIN(1)"));
    test "an expansion that doubles for ever is refused" (fun () ->
        refuses (fun () -> expand (List.fold_left (fun text _ -> "TWICE(" ^ text ^ ")") "1" (List.init 30 Fun.id))));
    test "arguments split at outer commas" (fun () ->
        equal_lists [ "a"; "f(b, c)"; "','" ] (Macro_text.arguments "a, f(b, c) ,','"));
    property "tokens lose nothing" (fun random ->
        let text = text_of random ~most:12 pieces in
        equal text (String.concat "" (Macro_text.tokens text)));
    property "with no macro, nothing changes" (fun random ->
        let text = text_of random ~most:12 pieces in
        equal text (Macro_text.expand ~definition:(fun _ -> None) text));
    property "any text expands or is refused" (fun random ->
        try ignore (expand (text_of random ~most:12 pieces)) with Refusal.Refused _ -> ());
  ]
