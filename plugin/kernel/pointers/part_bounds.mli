(** The bounds of a member or a row, as terms of the function that uses a pointer into it. *)

open Cil_types

(** From the first cell to one past the last. *)
type bounds = { first : term; past : term }

type t

val start : kernel_function -> Stable_values.t -> Witness.t -> t
val cells : term_lval -> Z.t
val of_part : term_lval -> bounds

(** The pointer is at one of the cells. *)
val holds : bounds -> term -> predicate

(** Without the arithmetic and the casts around it. *)
val unmoved : term -> term

(** The member or row that the term itself takes an address from. *)
val addressed : term -> term_lval option

(** The bounds of a pointer that stayed in the function's own variables since it was taken from a part. If it may also
    come from elsewhere, they are then null, and the flag is set. *)
val of_pointer : t -> term -> (bounds * bool) option

(** The part as the function can name it, through the calls that lead to the function that took its address. Each comes
    with the statement after which that name is right. [None] if it has no such name. *)
val names : t -> Points_to.part -> (term_lval * stmt option) list option

(** The part as it was when its address was last taken. *)
val remembered : t -> term_lval * stmt option -> bounds
