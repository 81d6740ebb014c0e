(** WP takes a bit-field for a whole integer of its type, so it would prove
    that a two-bit field can hold 5. These steps give it C's meaning. *)

open Cil_types

(** Assumes that each bit-field that the function reads is within its width. Call before guards are added. *)
val bound_reads : kernel_function -> unit

(** Makes each value wrap as it becomes a bit-field's, in the function and in
    the initial values of the globals that it uses. Call after guards are added. *)
val wrap_writes : kernel_function -> unit
