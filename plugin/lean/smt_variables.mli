(** WP gives each goal the region, size and state of every variable that any goal of the function names. This drops
    those of the variables that the rest of the text does not name. *)

val only_named : Smt_text.t list -> Smt_text.t list
