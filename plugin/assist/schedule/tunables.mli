(** The numbers that decide how much is tried on a goal, and how Eva's runs are divided. No value of any of them can
    make a wrong program pass. Each names the workload that shows its effect, mostly a part of [ci/bench.py]: see
    docs/performance.md. Times are turned into a prover's steps by [Prover_run.steps_in]. *)

(** {2 A goal's attempts}

    Workloads: [corpus], and [examples], which is ACSL by Example. *)

val first_stage_seconds : float
(** Enough for most goals. *)

val timeout_for_middle_stages : float
(** Below this timeout, a goal goes from the first stage to the last. *)

val middle_stage_seconds : float

val restart_seeds : int list
(** Short attempts with other seeds. Workload: tests/verdict/kinds/search-needs-restart.c. *)

val restart_seconds : float

val timeout_divisor_after_model : float
(** After a model of the lean form, the full form gets the timeout divided by this. Workload: [explaining]. *)

val timeout_for_long_tries_after_model : float
(** Above this timeout, the full form keeps its whole time after a model. *)

(** {2 Groups of goals}

    Each goal costs a prover's start, and WP simplifies it with all the code before it. Workloads: [scale], [length].
*)

val goals_for_groups : int
(** With fewer goals, a function has no groups. *)

val group_sizes : int list
(** One round for each. *)

val group_seconds : size:int -> float

(** {2 Large goals}

    Workload: [x509], with its constant tables and long functions. *)

val seconds_per_byte : float
(** A prover spends steps on reading, and a long text cost far more to make than a short attempt does. *)

val long_text : int
(** In bytes. A short attempt may not even read so long a text. *)

val most_nested_lets : int
(** From this depth, [let]s become equations: each pass of a Why3 driver is quadratic in it. *)

val cells_of_large_table : int
(** A light goal drops a longer sequence of initial values. *)

val cells_kept_of_table : int
(** It keeps the last of them, which may be those of local variables. *)

val many_initialisation_facts : int
(** A goal with no large table is worth lightening only if it loses this many facts. *)

val most_failures_of_whole_goals : int
(** A whole goal takes seconds to reach a prover, and its function has failed by then anyway. *)

(** {2 Strategies}

    Workloads: [examples], and tests/verdict/kinds/strategies. *)

type round = { with_full_form : bool; seconds : float;  (** for each part *) strategies : int }

val strategy_rounds : timeout:float -> round list

val early_strategies : int
(** How many a lemma gets right after its first stage. *)

(** {2 Eva}

    Sizes are in statements. *)

val short_eva_run : int
(** Runs over at most this much code share workers. Workload: [scale]. *)

val eva_runs_together : int

val largest_program : scope:int -> int
(** The largest program that is run from [main] for a scope of this size. Workload: [get_length] in [x509]. *)

(** {2 The order of proofs}

    Workload: ACSL by Example. *)

val lemmas_in_a_worker : int
(** These share one translation of the logic. *)

val long_function : int
(** The statements from which a function is proved before the others, lest it end alone. *)

(** {2 Initialisation}

    Workload: tests/verdict/kinds/init. *)

val guess_seconds : float
(** A guess is a small step from a clause or a write, so it is easy if it is true. *)

(** {2 Constant data}

    Workload: the tables of tests/verdict/kinds. *)

val most_distant_bytes : int
(** WP puts each cell of a constant into each goal. The texts behind a table of pointers can be thousands. *)

val most_initial_values : int
(** WP takes about a second over this many, and no prover then gets through a case for each. *)
