(** The memory behind a pointer as WP sees it: an array of cells of one type. Formulas are ACSL text. *)

open Cil_types

(** A count of bytes. *)
type size = Known of Z.t | Term of string

(** [pointer] names a formal, whose first [size] bytes are meant. *)
type t = { pointer : string; cell : typ; size : size }

(** One scalar in each cell. Its formulas hold bound variables, so they only have a meaning under [for_each]. *)
type scalar = {
  typ : typ;
  at : string -> string;  (** the lvalue, given the pointer to the first cell *)
  offset : string;  (** in bytes, from the first cell *)
  is_bit_field : bool;
  in_union : bool;
}

val holds_bool : typ -> bool

(** Made of integers only, with no padding, so that equal values have equal bytes. *)
val is_dense : typ -> bool

(** The addresses of the cells that the bytes touch. *)
val touched : t -> string

(** The same cells, as locations. *)
val locations : t -> string

(** The addresses of the cells that the bytes cover. *)
val covered : t -> string

(** That the bytes end where a cell does. *)
val is_whole : t -> string

(** What the function says of each scalar that is not volatile, in every cell that is covered. *)
val for_each : t -> (scalar -> string option) -> string list

(** That the scalar behind this pointer has the value whose bytes are all 0. *)
val is_zero : scalar -> string -> string
