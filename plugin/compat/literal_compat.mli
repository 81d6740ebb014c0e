(** String literals, which are constants in one generation and global arrays in the other. *)

(** Gives a character array that a string fills a list of its own type's values, where WP would misread the string. *)
val spell_out : Cil_types.file -> unit

(** Runs WP's translation so that the bytes of a literal have the sign of [char]. *)
val with_true_bytes : (unit -> 'a) -> 'a
