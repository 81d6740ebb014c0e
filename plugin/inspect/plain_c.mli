(** C as users write it: [a[i]] where the kernel prints a dereferenced sum. *)

open Cil_types

val exp : exp -> string
val lval : lval -> string

(** The statement, or only its head when it has a body. *)
val stmt : stmt -> string
