(** The forms of ACSL that only one generation has. Each function answers [None] or [false] for any other form. *)

open Cil_types

(** Rewrites the expressions inside the node. *)
val map_node : (Logic_ptree.lexpr -> Logic_ptree.lexpr) -> Logic_ptree.lexpr_node -> Logic_ptree.lexpr_node option

(** Rewrites the declarations of a module. *)
val map_module : (Logic_ptree.decl -> Logic_ptree.decl) -> Logic_ptree.decl_node -> Logic_ptree.decl_node option

(** A cast, a coercion, or the size of a string. *)
val is_known_term : term -> bool

val is_boolean_constant : logic_constant -> bool

(** [\aligned] *)
val is_alignment : predicate -> bool

(** A module that a plug-in reads from elsewhere, such as a Why3 theory. *)
val is_imported : global_annotation -> bool
