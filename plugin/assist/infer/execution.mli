(** Runs a function's body on symbolic values. *)

(** The routes that return, from these facts, each with its result in [Sym.Returned]. *)
val run : Run_log.setting -> Sym.t list -> Route.route list
