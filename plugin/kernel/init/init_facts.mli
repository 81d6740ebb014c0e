(** Tells WP what it does not see for itself: that a result, or a copy of outside memory, is initialised, and that a
    call or a loop leaves initialised what was. *)

open Cil_types

(** Whether the statement is a call that may initialise one of the roots that pass [watched]. *)
val may_initialise : watched:(Parts.root -> bool) -> Init_flow.t -> stmt -> bool

val add : watched:(Parts.root -> bool) -> kernel_function -> Init_flow.t -> unit
