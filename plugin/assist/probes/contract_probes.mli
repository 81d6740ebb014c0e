(** Claims whose proof shows that a contract says little. One that is missed lets no wrong program pass.
    - [Premise]: the premise of a postcondition never holds;
    - [Few_results]: the contract holds [\result] to a few values. That is a fault only if [Unique_result], that it
      leaves no choice, is not proved. *)

val of_function : Cil_types.kernel_function -> Probes.t list
