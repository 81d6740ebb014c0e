(** It is no block, jump or empty statement. *)
val is_one : Cil_types.stmt -> bool
