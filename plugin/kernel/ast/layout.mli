(** When two C types name the same cells in WP's typed memory. *)

open Cil_types

val same : typ -> typ -> bool

(** Their arrays also have the same lengths. *)
val identical : typ -> typ -> bool

(** [starts_with whole part]: a pointer to an object also points to its first cell or member. *)
val starts_with : typ -> typ -> bool

(** [holds whole part]: [whole] is made of cells of type [part], or opens with the structure [part]. A scalar first
    member is left out: to index past it would read the other members at the wrong type. *)
val holds : typ -> typ -> bool

val is_void : typ -> bool
val is_array : typ -> bool
val integer : ikind -> typ
val target : typ -> typ option
val is_pointer : typ -> bool
val is_void_pointer : typ -> bool
val is_volatile : typ -> bool

(** The type is [void] behind one or more pointers and arrays. *)
val reaches_void : typ -> bool

(** The cell of an array, at any depth; any other type itself. *)
val element : typ -> typ

val members : compinfo -> fieldinfo list
val is_aggregate : typ -> bool

(** A local that no pointer can reach. *)
val is_register : varinfo -> bool

val is_constant : typ -> bool

(** In bytes; [None] for a type that has no size. *)
val size : typ -> int option

(** Types that WP's typed model, or C17 6.5p7, lets name the same cell are of one kind. *)
val kind : typ -> string

(** Of the type and of all its members. *)
val kinds_in : typ -> string list

(** As [kind], but it tells pointers apart by what they point to. *)
val name : typ -> string

val is_null : exp -> bool

(** Without casts from one pointer type to another, or added offsets. *)
val origin : exp -> exp

(** libc's [FILE]. *)
val is_file : typ -> bool

(** Also those of the types that it is derived from, where Frama-C leaves an attribute that it does not know. *)
val attributes : typ -> attributes

val is_restrict : Cil_types.typ -> bool

(** Whether the variable is declared [restrict]. *)
val is_restricted : Cil_types.varinfo -> bool
