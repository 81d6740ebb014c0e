(** In [x = c ? a : b], Frama-C converts each arm straight to the type of [x]. C first converts both to their common
    type (C17 6.5.15p5). *)

(** Notes a conversion that the source does not spell out. *)
val note : Cil_types.exp -> unit

val forget : unit -> unit

(** Adds the missing conversion wherever it can change the value. *)
val repair : Cil_types.fundec -> unit
