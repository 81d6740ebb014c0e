(** What a justification of an assumed contract covers. *)

(** The prototype, the contract and the definitions that it uses. *)
val text : Cil_types.kernel_function -> string
