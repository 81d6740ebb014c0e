(** The frames of functions and loops on the heap: the clocks that they move, and what [allocates] and [frees] say.
    Each is proved where the body is, and assumed by the callers. *)

open Cil_types

(** For the function that is being proved, with its loops. *)
val add_own : kernel_function -> unit

val add_callee : caller:kernel_function -> kernel_function -> unit

(** What the frame of a function that allocates needs to know of WP's table. It is not to be rewritten. *)
val assume_bounded : kernel_function -> unit
