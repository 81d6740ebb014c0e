(** Building ACSL terms and predicates. *)

open Cil_types

val of_variable : varinfo -> term

(** The address of an lvalue of this type. *)
val address : term_lval -> typ -> term

val address_of_lval : lval -> term

(** Integer arithmetic. *)
val arithmetic : binop -> term -> term -> term

(** [low <= t && t <= high]. *)
val between : term -> term -> term -> predicate

(** The variable, when the term is only that. *)
val variable : term -> logic_var option

(** Replaces C variables by terms. *)
val substitute : ?label:(logic_label -> logic_label) -> (varinfo * term) list -> predicate -> predicate

val substitute_term : ?label:(logic_label -> logic_label) -> (varinfo * term) list -> term -> term

(** Each formal of the function with the call's argument. *)
val arguments : kernel_function -> exp list -> (varinfo * term) list

(** The predicate with this value for the variable, whatever state it is used in. *)
val bind : logic_var -> term -> predicate -> predicate

val forall : logic_var list -> predicate -> predicate

(** The term and all inside it. *)
val subterms : term -> term list

val mentions : logic_var -> predicate -> bool

(** The number of cells of an array type, when it is known. *)
val length : typ -> Z.t option
