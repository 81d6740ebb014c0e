(** Operands that C evaluates in no set order (C17 6.5p2, 6.5.2.2p10). The analyses pick one order; a compiler may pick
    another. *)

open Cil_types

(** That no two of them conflict. *)
val of_function : Obligation.context -> Obligation.t list

(** Frama-C makes the calls of an expression first. One that does not return would then hide a fault of the other
    operands, so this also evaluates those before it. Gives the statements that it adds. *)
val evaluate_early : kernel_function -> stmt list
