(** C and ACSL on one line, as a user would write them. *)

open Cil_types

val with_printer : (Format.formatter -> 'a -> unit) -> 'a -> string

(** Without its outer names. *)
val predicate : predicate -> string

val term : term -> string
val exp : exp -> string
val lval : lval -> string
val typ : typ -> string
val locations : from list -> string
val prototype : varinfo -> string
val contract : funspec -> string
val stmt : stmt -> string

(** With line breaks, and without annotations. *)
val code : global -> string

(** With line breaks. *)
val block : (Format.formatter -> 'a -> unit) -> 'a -> string
