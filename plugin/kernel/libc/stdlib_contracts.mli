(** [stdlib.h], [inttypes.h], [time.h], [assert.h], byte order, and the built-ins of GCC and Frama-C. *)

val entries : Libc_entry.t list
