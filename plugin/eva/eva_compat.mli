(** What differs between the generations of Frama-C. *)

open Cil_types

(** Eva's states before a statement, each with its calls, innermost first. *)
val eva_callstacks : stmt -> ((kernel_function * kinstr) list * Eva.Results.request) list
