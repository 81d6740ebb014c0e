let prover (settings : Solver.settings) =
  List.find_opt (fun (p : Why3_bridge.prover) -> p.name = "CVC5" || p.name = "CVC4") settings.provers

let is_possible settings = Compat.gives_counterexamples && Option.is_some (prover settings)

let find (options : Goals.options) settings kf ~ids =
  match prover settings with
  | None -> `Assoc []
  | Some prover ->
    Compat.enable_counterexamples ();
    Wp.Wp_parameters.SmokeTests.off ();
    Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
    let refute (goal : Goals.t) =
      if not (List.mem goal.id ids) then None
      else
        match Compat.counterexample goal.vc ~prover:prover.name with
        | [] -> None
        | inputs -> Some (goal.id, `Assoc (List.map (fun (name, value) -> (name, Wire.string (Basics.one_line value))) inputs))
    in
    `Assoc (List.filter_map refute (Goals.of_function { options with smoke = false } kf))
