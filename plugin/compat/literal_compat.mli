(** String literals, which are constants in one generation and global arrays in the other. *)

(** The characters of a literal that is an expression. *)
val of_exp : Cil_types.exp -> string option

(** The characters of a literal that fills a global array. *)
val of_initializer : Cil_types.initinfo -> string option
