(** What the executor found, as the server reads it. *)

val search : (Run_result.t, string) result -> Wire.t
