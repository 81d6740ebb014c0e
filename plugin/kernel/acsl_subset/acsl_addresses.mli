(** The addresses in annotations that WP misreads. Its memory counts scalars where C counts bytes, has no padding, and
    keeps the members of a union apart. *)

open Cil_types

(** Of the term's C type, or of its elements'. *)
val shape : term -> Compat.shape option

val pointee : term -> typ option

(** Without casts and labels. *)
val core : term -> term

(** The piece, and the definitions that it uses. *)
val with_definitions : Walk.piece -> Walk.piece

(** Whether WP follows a cast between pointers to these. *)
val same_cells : typ -> typ -> bool

(** Whether arithmetic on the pointer counts bytes of a wider object. *)
val is_byte_view : term -> bool

val in_two_members : term -> term -> bool

(** A constant subscript leaves a member. [slack] allows the address past its end. *)
val leaves_member : ?slack:Z.t -> term_lval -> bool

(** The operator, the member's address and the distance. *)
val moves_out : binop -> term -> term -> bool

(** The faults that arise where one part of the piece hands an address to another. *)
val handed_on : Walk.piece -> (location * Acsl_wording.fault) list
