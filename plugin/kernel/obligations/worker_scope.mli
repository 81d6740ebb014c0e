(** Hides the rest of the program from a worker, which would otherwise pay for all of it. *)

open Cil_types

(** WP assumes the initial value of each constant that it sees, so it then assumes less. Arrays of numbers that only
    initialisers lead to are hidden too, if there is much of them. *)
val only_variables_of : kernel_function list -> (unit -> 'a) -> 'a

(** For the rest of the worker's life, the kernel lists none of the user's functions but these and what they may call.
    WP would otherwise seek recursion in all of them. A call still leads to any function. *)
val unlist_all_but : kernel_function list -> unit
