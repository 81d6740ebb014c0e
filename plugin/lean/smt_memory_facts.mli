(** States WP's facts on every memory of just those that the goal names. They give the sizes of variables and the bytes
    of literals, as [forall m. linked m -> ...], and an SMT prover finds no model under a quantifier on arrays. Under
    the axioms the new goal is the old one; they are then dropped. *)

val apply : Smt_text.t list -> Smt_text.t list
