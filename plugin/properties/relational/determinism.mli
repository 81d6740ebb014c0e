(** Whether two calls with the same arguments, in the same state, give the same result. The tests are positive: a
    function that they do not recognise may read a clock, a file or a device, whatever its frame says. *)

open Cil_types

(** The [assigns] clauses of all behaviors, each with its [\from]. *)
val frame : kernel_function -> from list

(** The function and all that it calls read only their arguments and the program's own memory that is not volatile. *)
val holds : kernel_function -> bool
