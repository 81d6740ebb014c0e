(** The little that must be known of a Ya file before Aoraï reads it. *)

(** With LF line ends and no byte-order mark, which is all that Aorai reads. *)
val normalise : string -> string

(** The names that stand for functions. *)
val functions : string -> string list

(** The text, with the functions under these other names. *)
val rename : (string * string) list -> string -> string

val has_acceptance : string -> bool
