(** Guards on the subtraction, ordering and equality of pointers. WP gives each a value where C gives none, or gives
    one that depends on where the objects lie. *)

val add : Cil_types.kernel_function -> Pointer_flow.t -> unit
