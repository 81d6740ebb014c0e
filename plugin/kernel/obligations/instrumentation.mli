(** Every change made to a function before WP reads it, in order. It runs in that function's worker. *)

val apply : Plan.goals -> ?twins:Guards.twin list -> Cil_types.kernel_function -> unit
