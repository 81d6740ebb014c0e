(** Loops and recursion that nothing bounds. *)

open Cil_types

(** [group] is the function's recursive group, or empty. *)
val findings : group:kernel_function list -> kernel_function -> Finding.t list

val has_loop_assigns : stmt -> bool
val has_cycle : kernel_function -> bool

(** Whether a path from the entry leads to the statement, if it passes only those after which it [goes_on]. *)
val is_reached : goes_on:(stmt -> bool) -> kernel_function -> stmt -> bool
