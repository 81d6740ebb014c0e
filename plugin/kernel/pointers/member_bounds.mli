(** WP bounds a pointer by its whole block, and so lets one that was taken from a member or a row run into its
    neighbours. These guards keep it inside: where the function uses it, where a callee may, and where the
    postcondition offers it to the caller. *)

open Cil_types

val add : kernel_function -> Pointer_flow.t -> Steady.t -> Witness.t -> unit
