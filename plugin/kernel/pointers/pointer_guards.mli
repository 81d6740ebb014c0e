(** The guards on pointers that Frama-C does not generate. They come after its own, which must not see
    their witnesses. *)

val add : Cil_types.kernel_function -> unit
