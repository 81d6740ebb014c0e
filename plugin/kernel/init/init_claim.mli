(** Formulas that say that memory is initialised. *)

open Cil_types

(** For all [binders] of which [given] holds, what the pointer or pointers [cells] point to is initialised. *)
type t = { binders : logic_var list; given : predicate list; cells : term }

val plain : term -> t

(** [only_if] gives a further premise, from the pointer that the cells are reached through. *)
val predicate : ?only_if:(term -> predicate) -> t -> predicate

(** The claims that [atom] makes of the predicate's atoms, each under the premises and quantifiers that are over it.
    Defined predicates are unfolded, unless [atom] answers for them. *)
val within : atom:(predicate -> term list) -> predicate -> t list

(** The same for the preconditions of every behavior. *)
val in_requires : atom:(predicate -> term list) -> kernel_function -> t list

(** The same for the normal postconditions. *)
val in_ensures : atom:(predicate -> term list) -> kernel_function -> t list

(** The addresses of the lvalues whose present value a comparison speaks of. *)
val compared : predicate -> term list

(** What [\valid] or [\valid_read] is said of. *)
val made_valid : predicate -> term list

(** The variable or loaded pointer that an address is computed from, or the address of a variable. *)
val base : term -> term

val is_based_on : varinfo -> term -> bool
val address : term_lval -> term
val integer : exp -> term

(** [pointer + (0 .. count - 1)] *)
val first : term -> term -> term

(** Every number and pointer in the lvalue is initialised; of a union, those of some member. *)
val whole : term_lval -> predicate

(** Each of them that was initialised at the label still is. *)
val still : logic_label -> term_lval -> predicate

(** The lvalue of a variable's part, or the part of what the pointer leads to. *)
val part_of : term_lval -> Parts.step list -> term_lval

val pointee : term -> Parts.step list -> term_lval
val variable : varinfo -> term_lval
