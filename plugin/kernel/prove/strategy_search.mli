(** Tries strategies on a goal. One wins when the provers prove every part that its rules leave. *)

(** With no search: the recorded strategy, or else the one that the cache holds for this goal. *)
val replay :
  Attempts.settings -> recorded:string option -> Attempts.work -> Why3_bridge.task Lazy.t -> Attempts.outcome option

(** Whether there is any to try. *)
val applies : Attempts.settings -> Attempts.work -> Why3_bridge.task Lazy.t -> bool

(** With [first], only the likeliest few, and briefly. *)
val search : first:bool -> Attempts.settings -> Attempts.work -> Why3_bridge.task Lazy.t -> Attempts.outcome option
