(** One function, global variable, type, enumeration constant or logic
    definition, by name. *)

val find : string -> Wire.t
