(** Proves goals. An untrusted scheduler chooses what to try, and a goal is valid only with its [Theorem]. *)

type settings = Attempts.schedule

val settings : Plan.provers -> slots:int -> Proof_cache.t -> settings

(** With no progress reported. *)
val quietly : settings -> settings

type scheduler = settings -> (Theorem.goal * float) list -> (Attempts.outcome * Theorem.t option) list

(** Each goal with the most effort that it may get; outcomes in that order. Only a goal with no such bound joins a
    group, gets a strategy, or is first tried as a [Light_goal]. An outcome is [Valid] only with a proof of the goal.
    One that is open and not disputed has a [Model] among its answers only if a prover gave it for the goal itself. *)
val solve : scheduler -> settings -> (Wp.Wpo.t * float) list -> Attempts.outcome list

(** The [Light_goal], if there is one, for one that is only tried. *)
val lightest : settings -> Wp.Wpo.t -> Wp.Wpo.t
