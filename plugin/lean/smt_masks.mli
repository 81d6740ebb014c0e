(** WP's axioms give [x & 15] bit by bit, and provers do not find that it is a remainder. *)

(** Says so in the SMT-LIB problem, for each mask of low bits that it names. *)
val add_facts : string -> string
