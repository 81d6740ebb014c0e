(** An initialiser, or a store of a whole structure, leaves the padding unspecified. A union's initialiser also leaves
    the bytes beyond its member (C17 6.2.6.1p6, p7). Eva would zero or copy them. *)

(** Makes those bytes unknown, in each object that these functions may read at another type. *)
val forget_after_stores : Cil_types.kernel_function list -> unit
