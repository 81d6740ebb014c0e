(** Some of the axioms that WP gives the provers are false. From a contradiction among them, any goal is proved. *)

val mend : Why3.Task.task -> Why3.Task.task
(** Drops each of them, or restricts it to where it is true. *)
