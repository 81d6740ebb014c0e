(** What a goal is made of. *)

open Why3.Term

val formulas : Sequent.t -> term list
val is_integer : term -> bool

(** In the order of their introduction. *)
val integer_variables : term list -> vsymbol list

(** Also those under quantifiers. *)
val subterms : term -> term list

(** Those that no quantifier's variable occurs in, each once. *)
val closed_terms : Sequent.t -> term list

(** A logic function or predicate of the user's. *)
val is_users : lsymbol -> bool

val is_lemma : Why3.Decl.prsymbol -> bool

val is_definition : Why3.Decl.prsymbol -> bool

(** Whether it has the form of a recursive definition. *)
val is_equation : term -> bool

(** The equation of a recursive function or predicate. *)
type definition = { axiom : Why3.Decl.prsymbol; symbol : lsymbol; parameters : vsymbol list; body : term }

(** Of those that the goal applies. *)
val recursive_definitions : Sequent.t -> definition list

(** The arguments of each application of the symbol. *)
val applications : lsymbol -> term list -> term list list
