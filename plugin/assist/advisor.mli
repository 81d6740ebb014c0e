(** Gathers the untrusted choices that the kernel asks for. *)

val advice : Advice.t

(** [Goals.of_function] and [Solver.solve], with that advice. *)
val goals : Plan.goals -> Cil_types.kernel_function -> Goals.t list

val solve : Solver.settings -> (Wp.Wpo.t * float) list -> Attempts.outcome list
