(** A copy of a structure, or of bytes, may carry what was never written. Eva follows that, and WP takes the copy to be
    initialised. So after Eva, WP may not vouch for the initialisation of what such a copy may have written. *)

open Cil_types

(** An obligation that WP cannot discharge, for each such claim that Eva leaves open in these functions. *)
val doubts : kernel_function list -> (kernel_function * Obligation.t) list
