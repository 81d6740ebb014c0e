(** Where a pointer from outside may lead among the globals that a function uses. *)

open Cil_types

(** Each variable, member and first element that other code can have the address of, with its type. *)
val of_function : kernel_function -> (typ * Given_inputs.global) list
