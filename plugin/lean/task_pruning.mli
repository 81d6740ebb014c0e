(** A Why3 transformation that drops the declarations and axioms that a goal does
    not reach. It runs before a driver's own, whose cost grows with the task.
    Dropping hypotheses cannot make a false goal provable. *)

(** Its name, for a driver. For a prover that is [expanding] definitions, it also drops the library's lemmas that only
    restate them, and applies [Type_instances]. *)
val name : expanding:bool -> string
