(** Contracts for functions that call themselves or each other: guesses that
    are assumed of the inner calls, and kept if they then hold of the outer one. *)

type member = { setting : Run_log.setting; assumed : Sym.t list }
type outcome = { body : Body_analysis.t; contract : Written_spec.contract; decreases : Sym.t option }

(** One outcome for each member, in order. A member with a written contract keeps it. *)
val solve : member list -> outcome list
