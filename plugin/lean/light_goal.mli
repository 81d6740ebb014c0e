(** A large goal without the hypotheses that few goals need: the value of each cell of the constant tables in sight, and
    what each call leaves initialised. Dropping hypotheses cannot make a false goal provable. *)

(** [None] if that saves little. *)
val of_goal : Wp.Wpo.t -> Wp.Wpo.t option
