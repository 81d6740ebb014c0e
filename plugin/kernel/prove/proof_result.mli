(** What WP and the provers found of one function or lemma, as plain data. *)

type evidence =
  | Tried of Attempts.outcome
  | No_goal of { is_valid : bool; from_cache : bool }  (** WP made none; the status is the kernel's *)

type goal = {
  id : string;
  clause : Clause.fact;
  phase : Goal_wording.phase option;
  evidence : evidence;
  needs_separation_of : string list;  (** it holds if no pointer reaches these globals *)
  model_limit : string option;  (** what WP could not translate on the way to it *)
}

type t = { goals : goal list; probes : goal list; messages : Diagnostics.message list }

val is_valid : goal -> bool
val open_goals : t -> goal list

(** Some goal has yet to get its long attempts, and no probe has run. *)
val is_postponed : t -> bool
