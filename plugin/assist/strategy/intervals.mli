(** Likely bounds of integer terms, from the hypotheses that compare them with constants. *)

val bounds : Sequent.t -> Why3.Term.term -> Z.t list
