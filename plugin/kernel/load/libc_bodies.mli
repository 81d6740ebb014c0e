(** A body that lies in Frama-C's libc is not checked. This rejects one that a macro of the user's put there. *)

val check : Cabs.file -> unit
