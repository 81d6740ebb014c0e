(** Pointers that are made from addresses in the [Valid_ranges]. *)

open Cil_types

(** Whether WP may follow this cast of an integer to a pointer. Volatile reads are unknown, so such types may overlap;
    plain memory must have one type in the whole program. *)
val covers : typ -> exp -> bool

(** Tells WP that the function's and its callees' addresses in a range are valid, and apart from the globals. *)
val grant : kernel_function -> unit
