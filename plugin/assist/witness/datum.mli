(** The values of an interpreted run. Offsets and widths are in bits. *)

open Cil_types

module Offsets : Map.S with type key = int

type t =
  | Int of Z.t
  | Float of float
  | Real of Q.t  (** only in annotations *)
  | Pointer of pointer
  | Function of varinfo
  | Aggregate of (int * cell) list
  | Unread of pointer  (** in a cell: a copy of inputs, which are drawn only when it is read *)

and pointer = { block : block; offset : Z.t }

(** With no value, it is indeterminate. *)
and cell = { width : int; value : t option }

and block = {
  id : int;
  name : string;
  element : typ;
  origin : origin;
  background : background;
  mutable bits : int;
  mutable writable : bool;
}

and origin =
  | Static
  | Automatic
  | Allocated
  | Given  (** an input points to it, and the precondition decides its size *)

(** What a block holds where nothing was written. *)
and background =
  | Indeterminate
  | Fixed of cell Offsets.t Lazy.t  (** and zeros elsewhere *)
  | Drawn of (int -> int * cell)  (** the input cell that covers an offset, and where it starts *)

(** The run cannot be followed, so it shows nothing more. *)
exception Unsupported

(** A runtime error, by the name of its alarm. *)
exception Undefined of string

val block : name:string -> element:typ -> origin -> background -> bits:int -> block
val null : pointer
val start : block -> pointer
val shift : pointer -> Z.t -> pointer
val is_null : pointer -> bool
val to_int : t -> Z.t
val to_pointer : t -> pointer
val of_bool : bool -> t
val is_true : t -> bool
val integer_kind : typ -> ikind option
val limits : ikind -> Z.t * Z.t

(** The low bits of the number, as the kind reads them. *)
val wrap : ikind -> width:int -> Z.t -> Z.t

val round : fkind -> float -> float

(** C's conversion. *)
val convert : typ -> t -> t

(** Of the object that the type points to; a byte for [void]. *)
val stride : typ -> int

(** Whether a comparison holds of two values that [compare] orders so. *)
val holds : binop -> int -> bool
