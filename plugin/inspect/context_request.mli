(** The [context] request: one member for each of its [wants] that needs no analysis. *)
