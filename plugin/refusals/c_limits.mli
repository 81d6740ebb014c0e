(** Rejects the shapes whose cost in Frama-C's kernel, Eva and WP grows with the square of their size, before any of
    them has read one. A mistake here only makes a load slow or fail. *)

val file : Cabs.file -> unit
