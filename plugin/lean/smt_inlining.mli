(** Makes an axiom that only defines a symbol into that symbol's definition. Quantified axioms slow provers down, and
    keep them from ever saying "no". *)

(** The text is given back as it is when it cannot be read. *)
val apply : string -> string
