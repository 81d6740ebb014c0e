(** A local with no initialiser becomes indeterminate each time that its declaration is reached (C17 6.2.4p6). Frama-C
    keeps no trace of where in its block that was, and so keeps the old value after a [goto] back over it. *)

(** Opens a block at each such declaration, up to the end of the one that holds it. The jump then leaves that block. *)
val enclose : Cabs.file -> Cabs.file
