(** Calls that lead to a failure inside the callee, or further down. A callee with no precondition has the entry, and
    its callers have none, so a gate asks here whether a caller is to blame. *)

open Cil_types

type t = { caller : string; stmt_id : int; goal : string; witness : Failing_input.t }

(** Queues a search from each function that may reach one of the open goals. *)
val start :
  Plan.goals -> Run.t -> (kernel_function * Proof_result.goal list) list -> on_found:(t list -> unit) -> unit
