(** Where a quantifier ranges over the cells of an array, states WP's [shift] by an axiom instead of a definition. A
    prover expands a definition, and cannot match the sum that is then in the quantifier's trigger. *)

val as_trigger : Smt_text.t list -> Smt_text.t list
