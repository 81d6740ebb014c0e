(** Eva takes each floating input that it makes up to be finite, so its result covers only those that must be. *)

open Cil_types

(** Whether each float in the variable is constant, or is finite or between two bounds by the precondition. *)
val are_required : kernel_function -> varinfo -> bool
