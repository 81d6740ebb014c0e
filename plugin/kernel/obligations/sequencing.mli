(** Operands that C evaluates in no set order (C17 6.5p2, 6.5.2.2p10). The analyses pick one order; a compiler may
    pick another. *)

val of_function : Obligation.context -> Obligation.t list
