(** Looks for failing runs from each function in scope, of the program as it was written. In a worker. *)

(** A few concrete runs, against a pass. The functions whose precondition was [inferred] get well-formed pointers. *)
val cross_check : Plan.t -> inferred:string list -> Run_result.t

(** For a check by runs alone: more of them, and a symbolic one, on the inputs that other files may give. *)
val thoroughly : Plan.t -> solver:Why3_bridge.prover option -> Run_result.t
