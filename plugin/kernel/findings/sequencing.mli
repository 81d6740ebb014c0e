(** Accesses that may conflict and have no sequence point between them. The
    analyses pick one order; a compiler may pick another. *)

val findings : Cil_types.kernel_function -> Finding.t list

(** Adds the goals that two stores with no order between them are to different places. *)
val guard_stores : Cil_types.kernel_function -> unit
