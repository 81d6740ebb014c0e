(* Faulty schedulers, which [Solver] must not believe. Qed proves the true assertions, so no prover runs. *)

open Harness

let program =
  {|void f(int x) {
      /*@ check x + 1 > x; */
      /*@ check x + 2 > x; */
      /*@ check x > 0 && x < 9; */
    }
    void g(int x) { /*@ check x + 3 > x; */ }|}

let goals_of name =
  let options : Plan.goals =
    { model = "Typed"; rte = false; smoke = false; trust_invented_frames = true; properties = [ "check" ] }
  in
  Goals.configure options;
  Wp.Wpo.clear ();
  List.map (fun (goal : Goals.t) -> goal.vc) (Advisor.goals options (Funcs.find name))

(* As the server configures Why3, with only the prover that hands tasks back. *)
let configure_why3 () =
  let driver = Filename.temp_file "capture" ".drv" and config = Filename.temp_file "why3" ".conf" in
  Basics.write_file driver "printer \"why3\"\ntransformation \"ast_utils_capture\"\n";
  Basics.write_file config
    (Printf.sprintf
       "[main]\nmagic = 14\n[prover]\nname = %S\nversion = \"1\"\nshortcut = %S\ncommand = %S\ndriver = %S\n"
       "ast-utils-capture" "ast-utils-capture" "false" driver);
  Unix.putenv "WHY3CONFIG" config

let solved scheduler =
  Sample.ask program @@ fun () ->
  configure_why3 ();
  let asked : Plan.provers =
    { names = []; timeout = 1.; steps = None; patient = false; plain = false; strategies = [] }
  in
  let settings = Solver.settings asked ~slots:1 (Proof_cache.for_one_run ()) in
  Solver.solve
    (fun _ goals -> scheduler (List.map fst goals))
    settings
    (List.map (fun vc -> (vc, infinity)) (goals_of "f"))

(* The scheduler calls each goal valid, and gives it the proof that [prove] finds among all the goals. *)
let believes expected prove () =
  let scheduler goals = List.map (fun goal -> (Attempts.granted ~by:"Qed", prove goals goal)) goals in
  let show (outcome : Attempts.outcome) = if outcome.status = Valid then "valid" else "open" in
  equal_lists expected (List.map show (solved scheduler))

let proof_of goal = Option.get (Theorem.by_qed goal)

let tests =
  [
    test "a goal's own proof is believed" (believes [ "valid"; "valid"; "open" ] (fun _ -> Theorem.by_qed));
    test "a claim with no proof is not" (believes [ "open"; "open"; "open" ] (fun _ _ -> None));
    test "nor is another goal's proof"
      (believes [ "valid"; "open"; "open" ] (fun all _ -> Some (proof_of (List.hd all))));
    test "a group's proof serves only its members"
      (believes [ "valid"; "valid"; "open" ] (fun all _ ->
           Some (proof_of (Option.get (Theorem.together (Basics.take 2 all))))));
    test "a group with a false member has no proof"
      (believes [ "open"; "open"; "open" ] (fun all _ -> Theorem.by_qed (Option.get (Theorem.together all))));
    test "a rule needs the proofs of its own parts"
      (believes [ "valid"; "valid"; "open" ] (fun all goal ->
           if goal != List.nth all 2 then Theorem.by_qed goal
           else
             let parts, join = Theorem.split [ (fun _ -> Introduce); (fun _ -> Split) ] (Theorem.task goal) in
             check "the goal was not split" (List.length parts = 2);
             List.find_map join [ []; List.map proof_of (Basics.take 2 all) ]));
    test "the goals of two functions form no group" (fun () ->
        let is_refused () = Option.is_none (Theorem.together (List.map Theorem.goal (goals_of "f" @ goals_of "g"))) in
        check "they do" (Sample.ask program is_refused));
    test "a model that no prover gave is dropped" (fun () ->
        let claim = { (Attempts.granted ~by:"Z3") with status = Unknown; answers = [ ("Z3", Model) ] } in
        let outcomes = solved (List.map (fun _ -> (claim, None))) in
        check "it is kept"
          (List.map (fun (o : Attempts.outcome) -> o.answers) outcomes
           = List.init 3 (fun _ -> [ ("Z3", Prover_run.Unknown) ])));
  ]
