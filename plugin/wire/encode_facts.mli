(** What a verification finds, as the server reads it. *)

val clause : Clause.fact -> Wire.t
val messages : Diagnostics.message list -> Wire.t
val part : Passes.part -> Wire.t
