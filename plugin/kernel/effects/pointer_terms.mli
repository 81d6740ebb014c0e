(** The terms and predicates that the guards on pointers are made of. Pointers of different types are compared with no
    cast, which WP allows and its typed model needs. *)

open Cil_types

val of_exp : exp -> term
val of_lval : lval -> term
val of_variable : varinfo -> term

(** The type of a set's members, or the type itself. *)
val element : logic_type -> logic_type

(** A pointer, or a set of them. *)
val is_pointer : term -> bool

(** Without outer casts from one pointer type to another. *)
val uncast : term -> term

val is_null : term -> bool

(** The address of the lvalue, or of its first cell if it is an array. *)
val start : term_lval -> term

val shift : term -> Z.t -> term

(** The C type of the lvalue, or of each member of a set of them. *)
val type_of_lval : term_lval -> typ option

(** [void] for a term that is no pointer. *)
val pointee : term -> typ

val last_field : term_offset -> fieldinfo option

(** Of each member of a set: its ranges become bound variables. *)
val each : term -> (term -> predicate) -> predicate

(** Of each pointer inside the lvalue or the set of lvalues. *)
val each_pointer : term -> (term_lval -> term -> predicate) -> predicate

val null : term -> predicate
val equal : term -> term -> predicate
val at_most : term -> term -> predicate
val same_block : term -> term -> predicate
val in_variable : varinfo -> term -> predicate
val readable : term -> predicate

type relation = Equal | Differ | Other

(** Each pair of pointers that the formula relates, how, and whether it states that relation outright. A separation that
    it states relates none. *)
val relations : predicate -> (relation * bool * term * term) list

(** Whether the index, or range, is constant and inside an array of this type. *)
val is_inside : typ -> term -> bool
