(** Calls whose assumed contract cannot hold. Every claim after one is proved vacuously. *)

(** The ids of those of the function's probes which show that a call of a function with no body does not return, where
    no other probe shows that the call is never made. *)
val contradicted : Cil_types.kernel_function -> Proof_result.goal list -> string list
