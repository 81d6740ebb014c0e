(** Globals that a proof takes for unknown, although no code of the program changes them. *)

(** It is constant, or it has an initialiser and is neither written nor reachable through a pointer. *)
val keeps_its_value : Cil_types.varinfo -> bool
