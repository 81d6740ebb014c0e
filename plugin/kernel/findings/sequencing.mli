(** Accesses that may conflict and have no sequence point between them. The
    analyses pick one order; a compiler may pick another. *)

val findings : Cil_types.kernel_function -> Finding.t list
