(** Has WP try guesses about a function and its callees, each in a worker, and keeps those that it proves. *)

open Cil_types

(** Before the function's goals are generated. A function whose text settles its reads costs nothing. [shared] is
    for the workers of one program and one plan. *)
val establish : shared:Proof_cache.t -> Plan.goals -> Solver.settings -> kernel_function -> unit
