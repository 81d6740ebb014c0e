(** Respells, before typing and outside libc, what Frama-C would type wrongly or drop. *)

val file : Cabs.file -> Cabs.file
