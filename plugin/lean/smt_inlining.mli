(** Makes an axiom that only defines a symbol into that symbol's definition. Quantified axioms slow provers down, and
    keep them from ever saying "no". *)

val apply : Smt_text.t list -> Smt_text.t list
