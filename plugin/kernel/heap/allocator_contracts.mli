(** The contracts of [malloc], [calloc], [realloc] and [free], one for each call and for the type at which the block
    is used. *)

val specialise : Cil_types.kernel_function -> unit
