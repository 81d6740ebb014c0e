(** Refuses the shapes whose cost in Frama-C's kernel, Eva and WP grows with the square of their size, before any of
    them has read one. *)

exception Exceeded of { loc : Cil_types.location; why : string }

val file : Cabs.file -> unit
