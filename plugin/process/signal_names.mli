(** The names of signals. OCaml gives those that it knows negative numbers of its own. *)

(** The name, such as SIGSEGV, followed by the likely cause where there is one. *)
val describe : int -> string
