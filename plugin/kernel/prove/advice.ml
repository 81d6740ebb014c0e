open Cil_types

type tried = (Goals.t * Attempts.outcome) list
type solve = Solver.settings -> float -> Goals.t list -> tried

type t = {
  on_goals : Instrumentation.advice;
  scheduler : Goals.t list -> Solver.scheduler;
  helpers : kernel_function -> kernel_function list;
  guess_lemmas : Init_proofs.bench Lazy.t -> kernel_function -> unit;
  guess_seconds : float;
  effort : Solver.settings -> hopeless:Clause_kind.t list -> Goals.t -> float;
  effort_of_leftover : Goals.t -> float;
  effort_again : Proof_result.goal list -> float;
  probe : solve -> Solver.settings -> tried -> Goals.t list -> tried;
  is_light : Goals.t -> bool;
  worth_separating : hopeless:Clause_kind.t list -> Proof_result.t -> string list;
}
