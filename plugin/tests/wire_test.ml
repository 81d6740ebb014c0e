open Harness

let plan =
  [
    ("functions", `List []);
    ("strategies", `List []);
    ("level", `String "full");
    ("no_cross_check", `Bool false);
    ("strict_leaks", `Bool false);
    ("gating", `String "off");
    ("with_callees", `Bool true);
    ("strict_unsigned", `Bool true);
    ("counterexamples", `Bool false);
  ]

let tests =
  [
    test "a whole plan is read" (fun () -> check "a field is lost" (Decode.plan (`Assoc plan)).strict_unsigned);
    test "a missing field is refused, and never read as false or empty" (fun () ->
        List.iter (fun (key, _) -> refuses (fun () -> Decode.plan (`Assoc (List.remove_assoc key plan)))) plan);
    test "a field of another type is refused" (fun () ->
        List.iter (fun (key, _) -> refuses (fun () -> Decode.plan (`Assoc ((key, `Int 1) :: plan)))) plan);
  ]
