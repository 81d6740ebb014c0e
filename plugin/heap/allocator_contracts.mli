(** Gives each call of [malloc], [calloc], [realloc] and [free] a copy of the function. Its contract is the description
    in [stdlib.acsl], with what the block holds at the type at which it is used. *)

val specialise : Cil_types.kernel_function -> unit
