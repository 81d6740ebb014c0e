(** What kinds of scalar a type holds, in its cells and members. *)

val holds_pointer : Cil_types.typ -> bool
val holds_float : Cil_types.typ -> bool
