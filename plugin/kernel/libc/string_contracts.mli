(** [string.h], [strings.h] and [ctype.h]. WP sees the functions on [void *] through [Byte_calls]. *)

val entries : Libc_entry.t list
