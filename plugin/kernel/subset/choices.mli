(** In [x = c ? a : b], Frama-C converts each arm straight to the type of [x]. C first converts both to their common
    type (C17 6.5.15p5). The typed program keeps too little to tell, so this watches the typing. *)

(** With the values of its arms, where they are constants. *)
val note_choice : Cil_types.location -> Z.t option list -> unit

(** An operand of [+], [-], unary [*], a subscript or [typeof]. *)
val note_moved : Cabs.expression -> unit

(** A conversion that typing adds while it is at that place: the operand, and the new type. *)
val note_conversion : Cil_types.location -> Cil_types.exp -> Cil_types.typ -> unit

(** The choices in these functions whose value the missing conversion can change. *)
val refusals : Cil_types.kernel_function list -> C_refusals.refusal list
