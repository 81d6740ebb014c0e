(** Chooses the cells whose range is worth stating. *)

(** Those that the precondition compares through definitions. *)
val of_precondition : Cil_types.kernel_function -> Cil_types.term list
