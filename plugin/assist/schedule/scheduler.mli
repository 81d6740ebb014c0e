(** Chooses how to try goals: in groups, by WP's simplifier, by short attempts, by strategies, and by long attempts.
    [Solver] checks each proof that it returns. *)

(** Each goal with the most effort that it may get; results in that order. *)
val solve : Attempts.schedule -> (Theorem.goal * float) list -> Attempt_queue.result list
