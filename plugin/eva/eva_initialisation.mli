(** What WP is blind to when it proves a claim that Eva left open: it takes a copy of a structure or of bytes to be
    initialised, and a string to be valid whether or not its characters were written. *)

open Cil_types

(** A further obligation for each such claim in these functions. It is [Unstated] where WP cannot be trusted with it. *)
val doubts : kernel_function list -> (kernel_function * Obligation.t) list
