(** WP does not know the length of a string literal, nor that it ends with a null character. *)

(** Before each call of libc that asks about strings, gives WP the length and characters of its literal arguments. *)
val describe : Cil_types.kernel_function -> unit
