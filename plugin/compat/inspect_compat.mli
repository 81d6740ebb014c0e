(** What differs between Frama-C releases, for the requests that only look. *)

open Cil_types

(** The operation with C's conversions. Raises when C has none. *)
val binary : binop -> exp -> exp -> exp

val initial_value : varinfo -> init option
