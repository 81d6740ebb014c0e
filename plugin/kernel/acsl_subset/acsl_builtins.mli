(** The built-in functions, predicates and constants of ACSL that are modelled. *)

val is_builtin : Cil_types.logic_info -> bool
val is_modelled : Cil_types.logic_info -> bool
