(** Why a prover gave neither a proof nor a model. That decides what is tried next, and the goal stays open whatever
    it is. *)

type t = Gave_up | Out_of_steps | Out_of_time | Failed of string

(** From the prover's limit in steps, its first answer if it gave one, its whole output, and how it ended. *)
val explain : steps:int -> said:t option -> string -> Unix.process_status -> t
