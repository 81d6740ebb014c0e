(** Names for parts of memory, and sets of parts that are known to be initialised. *)

open Cil_types

type root =
  | Variable of varinfo  (** a local or a formal *)
  | Pointee of varinfo  (** what a formal pointed to on entry, as an array *)
  | Heap  (** the blocks allocated during this call *)
  | Loaded  (** older memory, reached through a pointer that was itself in memory *)
  | Static  (** globals and literals, by name *)

type step = Member of fieldinfo | At of int

(** The part at [path] if [exact], or else something inside it. *)
type t = { root : root; path : step list; exact : bool }

(** For digests: it tells apart the roots of one function. *)
val root_name : root -> string

val same_root : root -> root -> bool
val equal : t -> t -> bool

(** A local or a new block: nothing but this call can have initialised it. *)
val is_own : root -> bool

val all_of : root -> t
val somewhere_in : root -> t
val within : step -> t -> t

(** All that arithmetic on the part's address can reach: its array, or itself. *)
val around : t -> t

(** The part at this distance in the same array. *)
val shift : int option -> t -> t

(** One part for each root, which holds all that are given for that root. *)
val merge : t list -> t list

val length : exp option -> int option

(** Without unnamed bit-fields, which have no value. *)
val members : compinfo -> fieldinfo list

(** The types of the numbers and pointers in a value, under names that types which may alias share. *)
val kinds : typ -> string list

(** Whether a read of one of these kinds can be a read of the root. *)
val may_hold : string list -> root -> bool

(** The first [count] cells from this one, or their array if that is all of it. [None] if they cannot be listed. *)
val run : int -> t -> t list option

(** Whether the type at its path covers it, which that of a flexible array does not. *)
val is_bounded : t -> bool

module Known : sig
  type part := t
  type t

  val empty : t
  val add : part -> t -> t

  (** Forgets the part, and all that is in it or holds it. *)
  val remove : part -> t -> t

  (** A union counts once one of its members does. *)
  val covers : t -> part -> bool

  (** The known paths below the part, from there. *)
  val below : t -> part -> step list list

  val inter : t -> t -> t
  val equal : t -> t -> bool
end
