(** A fault in a request or in the user's text, or something that is not supported. The text goes to the caller. *)

exception Refused of string

val refuse : ('a, unit, string, 'b) format4 -> 'a
val unless_error : ('a, string) result -> 'a
