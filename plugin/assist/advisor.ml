let probe (solve : Advice.solve) settings proved probes =
  let solve = solve (Efforts.for_probes settings proved) and is_worth_more, more = Efforts.second_probe proved in
  let again, others =
    List.partition is_worth_more (Dead_code.probe ~solve:(solve Tunables.first_stage_seconds) probes)
  in
  solve more (List.map fst again) @ others

let advice : Advice.t =
  {
    on_goals =
      {
        focus = Init_focus.choose;
        probes = Contract_probes.of_function;
        cells = Compared_cells.of_precondition;
        globals = Large_data.choose;
      };
    scheduler = (fun goals settings -> Scheduler.solve (Efforts.with_strategies settings goals));
    helpers = Init_focus.helpers;
    guess_lemmas = Init_search.run;
    guess_seconds = Tunables.guess_seconds;
    effort = Efforts.of_goal;
    effort_of_leftover = Efforts.of_leftover;
    effort_again = Efforts.again;
    probe;
    is_light = Dead_code.is_probe_of_code;
    worth_separating = Efforts.worth_separating;
  }

let goals options kf = Goals.of_function advice.on_goals options kf
let solve = Solver.solve Scheduler.solve
