(** Tries strategies on a goal. One wins when the provers prove every part that its rules leave. *)

(** With no search: the recorded strategy, or else the one that the cache holds for this goal. *)
val replay :
  Attempts.settings -> recorded:string option -> Attempt_queue.work -> Theorem.task -> Attempt_queue.result option

(** Whether there is any to try. *)
val applies : Attempts.settings -> Attempt_queue.work -> Theorem.task -> bool

(** With [first], only the likeliest few, and briefly. *)
val search : first:bool -> Attempts.settings -> Attempt_queue.work -> Theorem.task -> Attempt_queue.result option
