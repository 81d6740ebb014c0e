(** What differs between the generations of Frama-C. *)

(** What the goal states at present; [None] for a lemma on Frama-C 25. *)
val sequent_of : Wp.Wpo.t -> Wp.Conditions.sequent option

val with_sequent : Wp.Wpo.t -> Wp.Conditions.sequent -> Wp.Wpo.t

val symbols_used_by : Why3.Decl.decl -> Why3.Ident.Sid.t
