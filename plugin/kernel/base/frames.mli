(** Frama-C's wire frames: a letter, a hexadecimal length, then that many bytes. *)

type reader

val reader : Unix.file_descr -> reader
val descriptor : reader -> Unix.file_descr

(** Reads once, and gives the frames now whole; [None] at the end of input. *)
val read : reader -> string list option

val write : Unix.file_descr -> string -> unit
