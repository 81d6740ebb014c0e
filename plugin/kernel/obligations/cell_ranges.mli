(** WP knows that an integer cell is within its type where a clause reads it, and on Frama-C 25 not where a definition
    does. *)

(** States that on entry, for the chosen cells. *)
val add : choose:(Cil_types.kernel_function -> Cil_types.term list) -> Cil_types.kernel_function -> unit
