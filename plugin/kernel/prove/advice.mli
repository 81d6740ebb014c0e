(** The choices that the kernel leaves to untrusted code, which it gets as an argument. A bad one makes a proof slow
    or fail, or misses a probe. *)

open Cil_types

type tried = (Goals.t * Attempts.outcome) list
type solve = Solver.settings -> float -> Goals.t list -> tried

type t = {
  on_goals : Instrumentation.advice;
  scheduler : Goals.t list -> Solver.scheduler;  (** for these goals *)
  helpers : kernel_function -> kernel_function list;  (** those whose bodies the proof of a function may use *)
  guess_lemmas : Init_proofs.bench Lazy.t -> kernel_function -> unit;
  guess_seconds : float;
  effort : Solver.settings -> hopeless:Clause_kind.t list -> Goals.t -> float;  (** in seconds *)
  effort_of_leftover : Goals.t -> float;  (** for what Eva left open *)
  effort_again : Proof_result.goal list -> float;  (** from the earlier goals of the clause *)
  probe : solve -> Solver.settings -> tried -> Goals.t list -> tried;
  is_light : Goals.t -> bool;  (** whether to try it only as a [Light_goal] *)
  worth_separating : hopeless:Clause_kind.t list -> Proof_result.t -> string list;
}
