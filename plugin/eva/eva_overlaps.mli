(** The library's parameters are [restrict], so a number that it stores must not lie in a text that it reads or writes
    (C17 6.7.3.1p4). WP's model has no such overlap, and the descriptions of libc state those between two texts. *)

val of_function : Cil_types.kernel_function -> Obligation.t list
