(** Data to be hashed. Different trees have different encodings. *)

type t = Word of string | Node of string * t list

val digest : t -> string
