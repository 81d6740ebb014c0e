(** The [standing] request: the fingerprints and callees of every function, and
    the order in which to prove them. *)
