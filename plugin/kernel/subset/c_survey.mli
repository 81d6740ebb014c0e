(** Walks a file's untyped syntax outside libc, and files in [C_refusals] each construct that is not in the subset. *)

val file : Cabs.file -> unit
