(** The [snapshot] request: parses a program, applies the [injected]
    annotations, and saves it for a Frama-C that has E-ACSL. A saved project
    keeps the places of the user's files, which printed code would lose. *)
