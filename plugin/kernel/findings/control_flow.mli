(** Loops and recursion that nothing bounds, and code that no path reaches. *)

open Cil_types

(** [group] is the function's recursive group, or empty. *)
val findings : group:kernel_function list -> kernel_function -> Finding.t list

val has_variant : stmt -> bool
val has_loop_assigns : stmt -> bool
val has_invariant : stmt -> bool
val has_cycle : kernel_function -> bool
