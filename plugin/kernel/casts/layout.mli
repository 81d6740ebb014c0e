(** When two C types name the same cells in WP's typed memory. *)

open Cil_types

val same : typ -> typ -> bool

(** [starts_with whole part]: a pointer to an object also points to its first cell or member. *)
val starts_with : typ -> typ -> bool

(** [holds whole part]: [whole] is made of cells of type [part], or opens with the structure [part]. A scalar first
    member is left out: to index past it would read the other members at the wrong type. *)
val holds : typ -> typ -> bool

val is_void : typ -> bool
val is_array : typ -> bool
val integer : ikind -> typ
val target : typ -> typ option

(** The type is [void] behind one or more pointers and arrays. *)
val reaches_void : typ -> bool
