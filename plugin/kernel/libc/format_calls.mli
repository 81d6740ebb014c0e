(** Compares the arguments of [printf], [scanf] and their kin with the format (C17 7.21.6.1p9, 7.21.6.2p10). Frama-C
    casts each argument to the type that the format asks for, so the calls are recorded before it translates them. *)

(** After a load: a warning for each argument of another type. *)
val check : unit -> unit
