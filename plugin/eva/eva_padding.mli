(** An initialiser, or a store of a whole structure, leaves the padding unspecified. A union's initialiser also leaves
    the bytes beyond its member (C17 6.2.6.1p6, p7). Eva would zero or copy them. *)

open Cil_types

(** Makes those bytes unknown, in each object that these functions may read at another type. *)
val forget_after_stores : kernel_function list -> unit

(** Whether these functions may read the object of a function's lvalue at another type. *)
val seen_at_other_types : kernel_function list -> kernel_function -> lval -> bool

(** The value that the expression has before a statement that writes these regions, with what to put before that. *)
val kept_over : kernel_function -> like:stmt -> Effects.region list -> exp -> stmt list * exp
