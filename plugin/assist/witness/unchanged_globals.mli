(** Globals that a proof takes for unknown, although no code of the program changes them. *)

(** It is constant, or it has an initialiser and is neither written nor reachable through a pointer. *)
val keeps_its_value : Cil_types.varinfo -> bool

(** The parts of the variable whose address the sources take. *)
val addresses_of : Cil_types.varinfo -> Cil_types.offset list
