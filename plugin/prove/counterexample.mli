(** Inputs that refute a goal, where this Frama-C and a prover can give them. *)

(** In a worker: an object from goal ids to objects from inputs to values. *)
val find : Goals.options -> Solver.settings -> Cil_types.kernel_function -> ids:string list -> Wire.t

val is_possible : Solver.settings -> bool
