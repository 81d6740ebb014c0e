(** What kinds of scalar a type holds, in its cells and members, and which values. *)

val holds : (Compat.shape -> bool) -> Cil_types.typ -> bool
val holds_pointer : Cil_types.typ -> bool
val holds_float : Cil_types.typ -> bool

(** The least and the greatest value of an integer of so many bits. *)
val limits : Cil_types.ikind -> width:int -> Z.t * Z.t

val is_bool : Cil_types.typ -> bool
