let first_stage_seconds = 0.05
let timeout_for_middle_stages = 1.
let middle_stage_seconds = 5. *. first_stage_seconds
let restart_seeds = [ 2; 3; 4 ]
let restart_seconds = 2. *. first_stage_seconds
let timeout_divisor_after_model = 100.
let timeout_for_long_tries_after_model = 30.
let goals_for_groups = 6
let group_sizes = [ 48; 6 ]
let group_seconds ~size = first_stage_seconds *. float (1 + (size / 8))
let seconds_per_byte = 5e-6
let long_text = 50_000
let most_nested_lets = 200
let cells_of_large_table = 128
let cells_kept_of_table = 32
let many_initialisation_facts = 200
let most_failures_of_whole_goals = 3

type round = { with_full_form : bool; seconds : float; strategies : int }

let strategy_rounds ~timeout =
  [
    {
      with_full_form = false;
      seconds = Float.min 0.1 timeout;
      strategies = min 12 (truncate ((20. *. timeout) +. 0.5));
    };
    { with_full_form = true; seconds = timeout /. 10.; strategies = (if timeout < 1. then 0 else 4) };
  ]

let early_strategies = 3
let short_eva_run = 200
let eva_runs_together = 25
let largest_program ~scope = max 1000 (4 * scope)
let lemmas_in_a_worker = 12
let long_function = 50
let guess_seconds = 0.3
let most_distant_bytes = 512
let most_initial_values = 4096
