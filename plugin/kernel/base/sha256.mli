(** SHA-256. Cache keys use it, as MD5 collisions can be made on purpose. *)

val hex : string -> string

(** The first [n] digits: a short, stable name. *)
val short : int -> string -> string

(** Different lists have different digests, whatever their parts hold. *)
val of_parts : string list -> string
