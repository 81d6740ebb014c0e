(** Finds a loop's frame, invariants and variant, and gives the routes that leave it. *)

(** One turn from the head: the routes that come back, and those that leave, each with its destination. *)
type 'exit body = Run_log.setting -> Route.route -> Route.route list * ('exit * Route.route) list

val run : Run_log.setting -> Cil_types.stmt -> 'exit body -> Route.route -> ('exit * Route.route) list
