(** Whether a recursive logic definition is safe to assume. The test reads the
    definition and asks no prover, which could reason from the definition
    itself. *)

val holds : Cil_types.logic_info -> bool
