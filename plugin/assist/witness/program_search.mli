(** Looks for failing runs from the entry point, of the program as it was written. In a worker. *)

open Cil_types

(** Whether a longer search could add nothing to the verdict. *)
val is_settled : Plan.t -> Run_result.t -> bool

(** Concrete runs. *)
val briefly : Plan.t -> kernel_function -> Run_result.t

(** Longer ones, and symbolic ones. *)
val thoroughly : Plan.t -> kernel_function -> solver:Why3_bridge.prover option -> Run_result.t
