(** Code as the user wrote it, for a message: with subscripts, and without the casts and variables that Frama-C adds. *)

val exp : Cil_types.exp -> string
val lval : Cil_types.lval -> string

(** In backquotes. *)
val quoted : string -> string
