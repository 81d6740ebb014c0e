(** The inputs of one run. A cell gets its value when it is first read, and is known by its C path from a parameter
    or a global, so that another run can be given the same values. *)

open Cil_types

type choice =
  | Number of Z.t
  | Fraction of float
  | Null
  | Into of string * int  (** the array that this path names, and an index *)

module Paths : Map.S with type key = string

(** An input cell: [path] is [owner] and then [suffix]. *)
type slot = { path : string; suffix : string; owner : Datum.block; offset : int; typ : typ; width : int }

type t

(** [choose] hears of the given arrays that the slot could point into. *)
val create : preset:choice Paths.t -> choose:(slot -> arrays:string list -> choice) -> t

(** A parameter or a global, whose content is an input. *)
val variable : t -> varinfo -> Datum.block

val array : t -> string -> Datum.block
val choices : t -> choice Paths.t

(** In the order of their first use. *)
val slots : t -> (slot * choice) list

(** The slots that the computation reads and that are not preset, the last first. *)
val reading : t -> (unit -> 'a) -> 'a * slot list

val set : t -> slot -> choice -> unit
val choose_again : t -> slot -> unit

(** The largest given array, in bits. *)
val largest : int

(** Makes the range valid, if it lies in a given array. *)
val grow : writing:bool -> Datum.pointer -> bits:Z.t -> unit
