(** Puts the [file] and [line] of each [place] member, at any depth, in the
    object that held it: the form in which tools show a place. *)
val apply : Wire.t -> Wire.t
