(** Goals that ask whether a contract says anything. Proving one is the fault:
    - [returns]: the function never returns;
    - [premise]: the premise of a postcondition never holds;
    - [few_results]: the contract holds [\result] to a few values. It is a
      fault only if [unique_result], that it leaves no choice, is not proved.

    The goal [unknown_call], that a call with unknown targets is never made, lifts its finding. *)

val add : Cil_types.kernel_function -> unit
