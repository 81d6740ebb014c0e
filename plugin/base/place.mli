(** A file and line of the user's sources. *)

(** [{file, line}], or null when the location is unknown. *)
val json : Cil_types.location -> Wire.t

(** Whether the location lies in Frama-C's own C library. *)
val in_libc : Cil_types.location -> bool

val is_known : Cil_types.location -> bool

(** The first of these that is known. *)
val first_known : Cil_types.location list -> Cil_types.location
