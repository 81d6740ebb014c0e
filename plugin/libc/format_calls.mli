(** Compares the arguments of [printf], [scanf] and their kin with the format (C17 7.21.6.1p9, 7.21.6.2p10). *)

(** A warning for each argument of another type. *)
val check : Variadic_calls.call list -> unit
