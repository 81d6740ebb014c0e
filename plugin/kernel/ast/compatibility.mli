(** Compatible types (C17 6.2.7p1), without the lengths of arrays and of parameter lists, which the kernel compares. *)

val holds : Cil_types.typ -> Cil_types.typ -> bool

(** After structures were numbered anew. *)
val forget : unit -> unit
