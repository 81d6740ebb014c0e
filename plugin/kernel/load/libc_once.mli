(** Keeps each contract of libc in the first unit that has it, and leaves out of later units the functions and logic
    that they repeat and never name. The kernel would type, hold and merge a copy for each. *)

val apply : Cabs.file -> Cabs.file
