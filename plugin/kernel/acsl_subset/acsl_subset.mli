(** The ACSL that lies outside the stated subset. Only what the scope uses is looked at. *)

open Cil_types

(** In the function's contract and in the annotations of its body. *)
val in_function : kernel_function -> Finding.t list

(** In the contracts of the callees outside the scope, in the lemmas, and in the definitions that are [used]. *)
val around : kernel_function list -> used:logic_info list -> Finding.t list
