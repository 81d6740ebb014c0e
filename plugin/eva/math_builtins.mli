(** Eva's built-ins for [sqrt], [log] and the like drop the runs whose result is not finite, as they count on
    preconditions that C does not have. Ours keep those runs, so that using such a result is an alarm. *)

(** The name of our built-in for this function of libc, if Eva's own must not be used. *)
val replacement : Cil_types.kernel_function -> string option
