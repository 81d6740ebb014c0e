(** Two units may each define a type of one name. Frama-C merges them even if they differ in a qualifier, in [_Bool], in
    packing or in whether an array has a length, and keeps the first. *)

val note : Cabs.file -> unit

(** After the merge, refuses each name that has fewer types than it had meanings. *)
val check : unit -> unit
