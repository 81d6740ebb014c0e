(** Decides from which function, and on which pointers, a failing run shows that the code is wrong. *)

open Cil_types

val lacks_precondition : kernel_function -> bool
(** It takes pointers, and says nothing of them: a run on a null or short one shows only that. *)

val is_start : kernel_function -> bool
(** Other files can call it, or it says what it may be given. *)

val of_goals :
  Plan.wp ->
  kernel_function ->
  Proof_result.goal list ->
  models:(string * string) list list ->
  (string * Failing_input.t) list
(** By the id of the goal. It changes the AST, so it happens in a worker. *)

val of_loops : kernel_function -> (string * Failing_input.t) list
(** Inputs on which a loop of the function never ends, by [function@line]. In a worker. *)

val refuted : ?entry:kernel_function -> Plan.goals -> kernel_function -> Proof_result.goal list -> string list
(** The ids of the goals that a few runs show to be false, from the function itself or from the program's [entry]. In a
    worker. *)
