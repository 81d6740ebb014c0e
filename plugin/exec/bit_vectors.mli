(** Asks an SMT solver whether a condition can hold. Each term is a bit-vector that is just wide enough for its range.
*)

type answer =
  | Impossible
  | Possible of (Number.t -> Z.t)  (** the value of any term on inputs that meet it *)
  | Undecided

val solve : Why3_bridge.prover -> seconds:float -> Number.t -> answer
(** [seconds] stands for the steps that the solver takes in about that time. *)

val solver : string list -> Why3_bridge.prover option
(** The best of these provers that can do it. *)
