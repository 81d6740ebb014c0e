(** Macro expansion on plain text. *)

(** [definition] gives what follows a macro's name in its [#define]. *)
val expand : definition:(string -> string option) -> string -> string

(** Splits at the commas that no bracket encloses. *)
val arguments : string -> string list

(** Words, literals and single characters. Joined, they are the text again. *)
val tokens : string -> string list

(** Where the word that starts at this index ends. *)
val word_end : string -> int -> int
