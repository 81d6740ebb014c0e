(** A file and line of the user's sources. *)

type t = { file : string; line : int }

val of_loc : Cil_types.location -> t option

val is_libc_file : string -> bool

(** Whether the location lies in Frama-C's own C library. *)
val in_libc : Cil_types.location -> bool

val is_known : Cil_types.location -> bool

(** The first of these that is known. *)
val first_known : Cil_types.location list -> Cil_types.location
