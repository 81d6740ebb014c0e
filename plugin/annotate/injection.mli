(** Applies the server's journal to the AST of a worker, and serves the [fit]
    request, which says for each entry whether and where it applies. *)
