(** How long each goal of a function is tried, in seconds, by which provers, and which are tried again. *)

type tried = (Goals.t * Attempts.outcome) list

(** [hopeless] lists the kinds of goal that a finding already explains. *)
val of_goal : Attempts.schedule -> hopeless:Clause_kind.t list -> Goals.t -> float

(** For what Eva left open. *)
val of_leftover : Goals.t -> float

(** For a goal with fewer hypotheses, from the earlier goals of its clause. *)
val again : Proof_result.goal list -> float

(** With the strategies that an earlier run recorded for these goals. *)
val with_strategies : Attempts.schedule -> Goals.t list -> Attempts.schedule

(** For the probes that follow these goals. *)
val for_probes : Attempts.schedule -> tried -> Attempts.schedule

(** Which of those probes to try again, and with what effort. *)
val second_probe : tried -> (Goals.t * Attempts.outcome -> bool) * float

(** The ids of the open goals to try with the globals apart from every pointer. *)
val worth_separating : hopeless:Clause_kind.t list -> Proof_result.t -> string list
