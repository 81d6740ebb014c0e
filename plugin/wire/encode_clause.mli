(** Clauses and Frama-C's messages, which many replies hold. *)

val fields : Clause.fact -> (string * Wire.t) list
val fact : Clause.fact -> Wire.t
val messages : Diagnostics.message list -> Wire.t
