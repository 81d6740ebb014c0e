type t = (string * (string * string) list) list

let prover (settings : Solver.settings) =
  List.find_opt (fun (p : Why3_bridge.prover) -> p.name = "CVC5" || p.name = "CVC4") settings.attempts.provers

let is_possible settings = Compat.gives_counterexamples && Option.is_some (prover settings)

let find (options : Plan.goals) settings kf ~ids =
  match prover settings with
  | None -> []
  | Some prover ->
    Compat.enable_counterexamples ();
    Wp.Wp_parameters.SmokeTests.off ();
    Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
    let refute (goal : Goals.t) =
      if not (List.mem goal.id ids) then None
      else
        match Compat.counterexample goal.vc ~prover:prover.name with
        | [] -> None
        | inputs -> Some (goal.id, List.map (fun (name, value) -> (name, Basics.one_line value)) inputs)
    in
    List.filter_map refute (Goals.of_function { options with smoke = false } kf)

let search pool options settings kf result ~on_found =
  let refutable (goal : Proof_result.goal) =
    match goal.evidence with Tried _ when goal.clause.kind <> Terminates -> Some goal.id | _ -> None
  in
  let ids = Basics.take 3 (List.filter_map refutable (Proof_result.open_goals result)) in
  if ids <> [] && is_possible settings then
    Worker_pool.add pool ~queue:Later ~seconds:15.
      (fun () -> find options settings kf ~ids)
      ~on_result:(Result.iter on_found)
