(** Whether the program can leak at all. *)

(** Its code or its initialisers name a function with no body that may hand a block over. *)
val are_named : unit -> bool
