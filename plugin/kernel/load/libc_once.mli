(** Keeps each contract of libc in the first unit that has it. The kernel would type, hold and merge a copy for each. *)

val forget : unit -> unit
val apply : Cabs.file -> Cabs.file
