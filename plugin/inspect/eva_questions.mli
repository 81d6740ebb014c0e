(** What an Eva that has run says: values at a point, and the calls that it saw. *)

open Cil_types

type point = Marked of Markers.target | At_line of Place.t * string

type question = {
  point : point;
  expr : string option;  (** as the caller wrote it *)
  callstack : int option;
  assignments : bool;
}

(** From the text alone: whether an entry point is worth a run. *)
val may_reach : entry:kernel_function -> kernel_function -> bool

(** The question is read only if Eva entered the function. *)
val answer : kernel_function -> question Lazy.t option -> Wire.t
