(** Proves goals: in groups, by WP's simplifier, by short attempts, by strategies, and by long attempts. *)

type settings = {
  attempts : Attempts.settings;
  hurried : bool;  (** strategies and long attempts are postponed *)
  recorded : Wp.Wpo.t -> string option;  (** the strategy that proved the goal before *)
  progress : proved:int -> total:int -> unit;
}

val settings : Plan.provers -> slots:int -> Proof_cache.t -> settings

(** With no progress reported. *)
val quietly : settings -> settings

(** Each goal with the most effort that it may get; outcomes in that order. Only a goal with no such bound joins a
    group, gets a strategy, or is first tried as a [Light_goal]. *)
val solve : settings -> (Wp.Wpo.t * float) list -> Attempts.outcome list

(** The [Light_goal], if there is one, for one that is only tried. *)
val lightest : settings -> Wp.Wpo.t -> Wp.Wpo.t
