(** Makes an SMT-LIB problem lean. Why3 sends its whole library with each goal,
    and those quantified axioms slow provers down and keep them from ever
    saying "no". Two things are done, and neither can make a false goal
    provable: axioms on symbols that the goal does not reach are dropped, and
    an axiom that only defines a symbol becomes that symbol's definition. *)

(** The text is given back as it is when it has a form that is not expected. *)
val prune : string -> string
