(** Proves one function or lemma, in a worker, and reports each goal. *)

open Cil_types

(** [{goals, probes, messages}]. [hopeless] lists kinds of goal that a finding
    already explains; they get little effort. *)
val of_function : Goals.options -> Solver.settings -> hopeless:string list -> kernel_function -> Wire.t

(** Only the guards that stand for these Eva alarms. *)
val of_twins : Goals.options -> Solver.settings -> kernel_function -> Wire.t list -> Wire.t

val of_lemma : Goals.options -> Solver.settings -> Property.t -> Wire.t

(** Every goal is valid and every probe ran: the result is worth keeping. *)
val is_settled : Wire.t -> bool

val open_goals : Wire.t -> Wire.t list
