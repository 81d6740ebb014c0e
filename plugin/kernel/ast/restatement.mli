(** Rewrites annotations for WP. Each keeps its identity, and the description by which the user knows it. *)

open Cil_types

val contract : Cil.cilVisitor -> kernel_function -> unit
val body : ?only:(stmt -> code_annotation -> bool) -> Cil.cilVisitor -> kernel_function -> unit
val definition : Cil.cilVisitor -> logic_info -> unit

(** Every lemma and axiom of the program. *)
val facts : Cil.cilVisitor -> unit

(** {2 The same, clause by clause} *)

val map_contract : (Property.t -> toplevel_predicate -> toplevel_predicate) -> kernel_function -> unit
val map_body : (stmt -> code_annotation -> toplevel_predicate -> toplevel_predicate) -> kernel_function -> unit

(** Each comes with its name. *)
val map_facts : (string -> toplevel_predicate -> toplevel_predicate) -> unit

(** Gives one annotation of the statement another content. *)
val annotation : kernel_function -> stmt -> code_annotation -> code_annotation_node -> unit
