(** What the executor found, as the server reads it. *)

val search : (Run_search.t, string) result -> Wire.t
