(** A Why3 transformation that drops the declarations and axioms that a goal does
    not reach. It runs before a driver's own, whose cost grows with the task.
    Dropping hypotheses cannot make a false goal provable. *)

(** Its name, for a driver. *)
val name : string
