(** The values of a concrete run, as C. [None] for what has no short text. *)

val fraction : float -> string
val of_pointer : Datum.scalar -> string option
val of_term : Acsl_numbers.t -> string option
