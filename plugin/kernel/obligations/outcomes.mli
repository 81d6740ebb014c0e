(** Makes WP check that a function comes back: that it terminates and never
    leaves through [exit], whatever its contract waives. *)

open Cil_types

(** Completes the contracts of the function and its callees, and adds goals of
    kind [exit_call], [no_exit] and [terminates_waiver]. *)
val require_return : kernel_function -> unit

(** Gives a callee that has neither a body nor an [assigns] clause the licence
    to write anywhere, where the kernel would invent a frame. *)
val distrust_invented_frames : kernel_function -> unit

(** If the function says how it exits: those of its callees that may. *)
val callees_that_exit : kernel_function -> kernel_function list
