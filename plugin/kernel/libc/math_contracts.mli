(** [math.h], on [double] and [float]. A result that is not said to be finite may be an infinity or NaN. *)

val entries : Libc_entry.t list
