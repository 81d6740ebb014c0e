(** The [infer] request: clauses for the functions below some entry points, and
    what was not found. Nothing here is proved yet. *)
