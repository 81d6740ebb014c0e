(** What a verification finds, as the server reads it. *)

val part : Passes.part -> Wire.t
