(** Whether the globals have their initial values when it starts. *)
val is_one : Cil_types.kernel_function -> bool
