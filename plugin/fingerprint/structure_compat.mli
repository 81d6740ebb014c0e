(** The parts of the nodes that the generations spell differently. Where a function is given the nodes that
    {!Structure} leaves to it, it raises on any other. *)

open Cil_types

val typ : typ -> Part.t
val attribute : attribute -> Part.t
val variable_alignment : varinfo -> exp option
val field_alignment : fieldinfo -> exp option
val initial_value : initinfo -> Part.t option

(** The variable that stands for a string literal. Its name counts the literals before it. *)
val is_literal : varinfo -> bool

(** Whatever [Call] holds as its callee. *)
val callee : instr -> Part.t

(** {2 The nodes that are left} *)

val parameter : attrparam -> Part.t
val exp : exp_node -> Part.t
val logic_constant : logic_constant -> Part.t
val logic_type : logic_type -> Part.t
val term : term_node -> Part.t
val predicate : predicate_node -> Part.t
val code_annotation : code_annotation -> Part.t
val annotation : global_annotation -> Part.t
