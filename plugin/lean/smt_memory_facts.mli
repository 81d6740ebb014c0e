(** WP gives the sizes of variables and the bytes of literals by axioms on every memory: [forall m. linked m -> ...].
    An SMT prover finds no model under a quantifier on arrays, so a false goal takes all its time. This states those
    facts where the goal says [linked m], which under the axioms changes nothing, and then drops the axioms. *)

val apply : Smt_text.t list -> Smt_text.t list
