(** Puts right, just after typing, what Frama-C leaves unconverted: enumerators, case labels, the truth of
    pointers and floats, and constants that overflow where no guard can stand. *)

val file : Cil_types.file -> unit
