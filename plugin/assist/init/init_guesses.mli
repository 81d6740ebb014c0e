(** Guesses about what is initialised where, from the user's clauses and the code's shape. WP proves or drops each. *)

open Cil_types

(** For the function's loops, about the roots that pass [watched]. *)
val invariants : watched:(Parts.root -> bool) -> kernel_function -> Init_lemmas.lemma list

(** About what it leaves to its caller. *)
val outcomes : kernel_function -> Init_lemmas.lemma list

(** What it may need of the root on entry, the least first. *)
val conditions : kernel_function -> Parts.root -> Init_claim.t list list
