(** Hides from WP the axioms of Frama-C's libc that are false. *)

val drop_false : unit -> unit
