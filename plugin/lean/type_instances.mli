(** Replaces each polymorphic symbol on memories, such as WP's [havoc], by one symbol for each type that it is used at,
    with its axioms at that type. With any polymorphism left, Why3 encodes all types by quantified axioms, and an SMT
    prover loses its arrays and records. Instances of axioms cannot make a false goal provable. *)

(** [None] if there is no such symbol, or one is used in a way that this does not cover. The [interpreted] ones stay. *)
val apply : interpreted:Why3.Ident.Sid.t -> Why3.Task.task -> Why3.Task.task option
