(** The [extract] request: what a sandbox for a function holds. *)
