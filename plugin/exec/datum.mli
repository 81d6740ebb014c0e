(** The values of a run. Offsets and sizes are in bytes. *)

open Cil_types

module Offsets : Map.S with type key = int

(** An integer, the bits of a float, or a pointer. *)
type scalar = {
  number : Number.t;  (** of a pointer: its offset in its target, or else its absolute address *)
  targets : (Number.t * region) list;  (** a pointer's provenance, under conditions that exclude each other *)
  unset : Number.t;  (** the mask of the bits that were never written *)
}

and region = {
  block : block;
  bounds : (Number.t * Number.t) option;  (** the first offset and the limit of the member that the pointer came from *)
  based_on : int list;  (** the marks of the [restrict] pointers that it comes from *)
}

and cell = { size : int; scalar : scalar }

and block = {
  id : int;
  name : string;
  element : typ;
  origin : origin;
  alignment : int;
  background : background;
  mutable length : Number.t;
  mutable writable : bool;
  mutable address : Number.t option;  (** once the program has looked at it *)
}

and origin =
  | Static
  | Literal
  | Automatic
  | Allocated of location
  | Given  (** an input points to it, and the precondition decides its length *)
  | Code of varinfo
  | Opaque  (** a stream *)
  | Library  (** a text that libc lends, and may take back *)

(** What a block holds where nothing was written. *)
and background =
  | Unset
  | Fixed of cell Offsets.t Lazy.t  (** and zeros elsewhere *)
  | Drawn of (int -> int * cell)  (** the input that covers an offset, and where it starts *)

type t = Scalar of scalar | Aggregate of (int * cell) list

(** The run cannot be followed, for this reason. *)
exception Unsupported of string

val block : name:string -> element:typ -> ?alignment:int -> origin -> background -> length:Number.t -> block
val of_number : Number.t -> scalar
val of_int : int -> scalar
val null : scalar
val start : block -> scalar
val shift : scalar -> Number.t -> scalar
val bounded : scalar -> (Number.t * Number.t) option -> scalar

(** The condition that it points into some block. *)
val has_target : scalar -> Number.t

val is_null : scalar -> Number.t
val points_into : scalar -> block -> Number.t
val in_one_block : scalar -> scalar -> Number.t
val choose : Number.t -> scalar -> scalar -> scalar
val same : scalar -> scalar -> bool
val to_scalar : t -> scalar

(** The block and the offset of a pointer in a concrete run. *)
val place : scalar -> (block * Z.t) option
