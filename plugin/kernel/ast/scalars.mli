(** What kinds of scalar a type holds, in its cells and members, and which values. *)

val holds : (Compat.shape -> bool) -> Cil_types.typ -> bool

(** Whether the type passes the test, or that of a cell or member at any depth does. *)
val has_part : (Cil_types.typ -> bool) -> Cil_types.typ -> bool

val holds_pointer : Cil_types.typ -> bool
val holds_float : Cil_types.typ -> bool

(** The least and the greatest value of an integer of so many bits. *)
val limits : Cil_types.ikind -> width:int -> Z.t * Z.t

val is_bool : Cil_types.typ -> bool
val has_volatile : Cil_types.typ -> bool

(** Of an integer or an enumeration; [None] for [_Bool]. *)
val integer_kind : Cil_types.typ -> Cil_types.ikind option

val is_byte : Cil_types.typ -> bool

(** Whether it holds an array with no length, or of length 0. *)
val has_flexible_array : Cil_types.typ -> bool
