(** What inference needs that differs between Frama-C releases. *)

(** A global's initialiser, unless it is a string literal. *)
val c_initializer : Cil_types.initinfo -> Cil_types.init option
