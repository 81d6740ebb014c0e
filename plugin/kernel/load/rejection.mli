(** Fails the load from inside the parser. *)

exception Rejected of { loc : Cil_types.location; why : string }

val reject : Cil_types.location -> ('a, unit, string, 'b) format4 -> 'a
