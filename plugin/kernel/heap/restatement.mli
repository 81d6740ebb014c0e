(** Rewrites annotations for WP. Each keeps its identity, and the words by which the user knows it. *)

open Cil_types

val contract : Cil.cilVisitor -> kernel_function -> unit
val body : ?only:(stmt -> code_annotation -> bool) -> Cil.cilVisitor -> kernel_function -> unit
val definition : Cil.cilVisitor -> logic_info -> unit

(** Every lemma and axiom of the program. *)
val facts : Cil.cilVisitor -> unit
