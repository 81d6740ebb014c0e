(** The user's clauses, made recognisable in E-ACSL's output. *)

open Cil_types

type tagged = { tag : string option; owner : kernel_function option; described : Clause.t }

(** Names each clause that E-ACSL might check by a tag, and removes the ACSL extensions, which a plain Frama-C could
    not print. Gives every clause. *)
val tag_all : kernel_functions:kernel_function list -> tagged list
