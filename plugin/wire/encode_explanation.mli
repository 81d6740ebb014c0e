(** The part of a verification that says why a proof failed, with its name. *)

val part : Explanation.t -> string * Wire.t
val witness : Failing_input.t -> Wire.t
val bindings : (string * string) list -> Wire.t
