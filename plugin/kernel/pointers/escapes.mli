(** Guards that the address of a local or a formal is not read once its block has ended, and is neither returned nor
    left where the caller can find it. *)

val add : Cil_types.kernel_function -> Pointer_flow.t -> Steady.t -> unit
