(** What the executor needs to know of a C type, on the target. *)

open Cil_types

type t =
  | Integer of { bits : int; signed : bool; is_bool : bool }
  | Floating of int  (** of so many bytes *)
  | Pointer
  | Composite

val of_typ : typ -> t

(** As the target of a conversion. A float must fit the width of a bit-field (C17 6.3.1.4p1). *)
val converted : from:t -> typ -> t
(** Raises [Datum.Unsupported] for a [long double] that is wider than [double]. *)

val is_integer : typ -> bool
val is_function : typ -> bool
val is_volatile : typ -> bool
val size : typ -> int
val pointer_size : unit -> int
val limits : bits:int -> signed:bool -> Z.t * Z.t

val range : ?width:int -> typ -> Z.t * Z.t
(** The least and greatest value of an integer type, or of a bit-field of that [width]. *)

val target : typ -> typ
(** What a pointer points to, or an array holds. *)

val stride : typ -> int
(** The size of that; 1 for [void]. *)

val is_little_endian : unit -> bool

val member : fieldinfo -> int * (int * int) option
(** The offset of a member in bytes; for a bit-field also its first bit there, in the order of allocation, and its
    width. *)

val length : typ -> Z.t option
(** [None] if its length is open, as that of a flexible member is. *)
