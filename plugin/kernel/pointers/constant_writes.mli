(** Guards that nothing defined [const] is written through a pointer, by the function or by a callee. *)

val add : Cil_types.kernel_function -> Pointer_flow.t -> unit
