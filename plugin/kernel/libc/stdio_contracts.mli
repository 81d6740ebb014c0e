(** [stdio.h]. *)

val entries : Libc_entry.t list

(** Asks for an open stream. *)
val is_open : string -> string

(** The hidden state of a stream, which reading and writing assign. *)
val advances : string -> string
