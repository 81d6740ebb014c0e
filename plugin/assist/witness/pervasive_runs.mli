(** What the runs of a cross-check know of pervasive properties. *)

open Cil_types

(** Whether a proof may assume something of which runs know nothing, so that a failing run contradicts no pass. *)
val are_blind : unit -> bool

(** The invariants that the function may assume at its start. *)
val assumed : kernel_function -> predicate list

(** Has the run check each access against the properties that speak of it only with [\separated]. *)
val watch : Run_state.t -> unit
