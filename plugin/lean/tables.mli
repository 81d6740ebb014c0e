(** WP starts each goal with the value of each cell of the constant tables in sight, and few goals need them. Dropping
    hypotheses cannot make a false goal provable. *)

(** The goal without its long runs of initialisers; [None] if it has none. *)
val left_out : Wp.Wpo.t -> Wp.Wpo.t option
