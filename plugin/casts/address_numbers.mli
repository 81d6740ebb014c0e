(** To WP, two addresses are equal as integers only if they are the same pointer. But the end of one object may be the
    start of another, and a new block may lie where a freed one did. This makes the integer unknown, but for null. *)

val install : unit -> unit
