(* The tests run inside Frama-C, as a plug-in. PLUGIN_SEED and PLUGIN_ROUNDS set the property tests. *)

let setting name default = Option.fold ~none:default ~some:int_of_string (Sys.getenv_opt name)
let test name body = (name, body)
let check what holds = if not holds then failwith what
let equal expected actual = check (Printf.sprintf "expected %S, got %S" expected actual) (expected = actual)
let equal_lists expected actual = equal (String.concat " | " expected) (String.concat " | " actual)
let refuses work = match work () with _ -> failwith "it was not refused" | exception Refusal.Refused _ -> ()
let pick random items = List.nth items (Random.State.int random (List.length items))
let some random ~most make = List.init (Random.State.int random (most + 1)) (fun _ -> make ())
let text_of random ~most pieces = String.concat "" (some random ~most (fun () -> pick random pieces))

let property name body =
  test name @@ fun () ->
  let seed = setting "PLUGIN_SEED" 1 in
  for round = 1 to setting "PLUGIN_ROUNDS" 2000 do
    try body (Random.State.make [| seed; round |])
    with failure -> failwith (Printf.sprintf "seed %d, round %d: %s" seed round (Worker.explain failure))
  done

let run suites =
  let passes (suite, (name, body)) =
    match body () with
    | () -> true
    | exception failure ->
      Printf.printf "FAILED %s: %s: %s\n" suite name (Worker.explain failure);
      false
  in
  let all = List.concat_map (fun (suite, tests) -> List.map (fun test -> (suite, test)) tests) suites in
  let passed, failed = List.partition passes all in
  Printf.printf "plug-in: %d passed, %d failed\n%!" (List.length passed) (List.length failed);
  Unix._exit (if List.length failed = 0 then 0 else 1)
