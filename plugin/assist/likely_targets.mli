(** The functions that a pointer is seen to come from: a constant table, an assignment or a precondition. WP proves
    the list, so a mistake here only leaves a goal open. *)

open Cil_types

(** Empty if the pointer may come from anywhere else. *)
val of_pointer : kernel_function -> exp -> kernel_function list
