(** Refuses a name that a request gives, with those that there are. *)

val no_function : string -> string list -> 'a
val no_machdep : string -> string list -> 'a
