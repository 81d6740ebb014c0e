(** What the variables that Frama-C adds or renames stand for, in the user's words. *)

(** By function, then by Frama-C's name. *)
val of_functions : Cil_types.kernel_function list -> (string * (string * string) list) list
