(** The text of this folder's [.acsl] files. The build makes the implementation. *)

val text : string
