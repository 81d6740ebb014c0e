(** Rejects the shapes whose cost in Frama-C's kernel, Eva and WP grows with the square of their size, before any of
    them has read one. *)

val file : Cabs.file -> unit
