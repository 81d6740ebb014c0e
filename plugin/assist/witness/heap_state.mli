(** The memory of an interpreted run. A state never changes, so a label is just an earlier state. *)

open Datum

type t

val empty : t

(** Begins and ends the life of an automatic or allocated block. *)
val create : t -> block -> t

val destroy : t -> block -> t
val is_alive : t -> block -> bool
val is_valid : t -> writing:bool -> pointer -> bits:Z.t -> bool

(** The cells that cover the range exactly, by their offset in it. Validity is for the caller to check. *)
val cells : t -> pointer -> width:int -> (int * cell) list

(** Raises [Undefined] if a scalar is indeterminate. *)
val read : t -> pointer -> Cil_types.typ -> width:int -> Datum.t

val write : t -> pointer -> width:int -> Datum.t -> t

(** The cells that the second state holds and that differ in the first, in the blocks that live in both. *)
val changes : t -> t -> (pointer * int) list
