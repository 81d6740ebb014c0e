(** What a gate needs beside the proofs, as JSON. *)

val slices : Slices.t list -> Wire.t
val failing_calls : Failing_calls.t list -> Wire.t
