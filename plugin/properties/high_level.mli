(** Gives the [verify] request the program's pervasive, relational, typestate
    and temporal properties. Each is declared in the [scope] part, with the
    goals that it added to the user's functions. One that also has an analysis
    of its own reports that in a [property] part. *)
