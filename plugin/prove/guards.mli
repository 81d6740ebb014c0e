(** The assertions that make WP check for runtime errors. *)

open Cil_types

(** Adds the guards of the function, with [\initialized] on reads of its own
    storage. *)
val add : kernel_function -> unit

(** Adds a guard for an Eva alarm that has none, from the alarm's [twin]
    predicate. One that does not parse is left out, so its alarm stays. *)
val add_twin : kernel_function -> Wire.t -> unit
