(** What a function promises, from the routes that return. *)

type summary = { ensures : Sym.t list; is_exact : bool  (** they give every output as a function of the inputs *) }

(** [outputs] are the result and what the function assigns. *)
val derive : assumed:Sym.t list -> hints:Sym.t list -> outputs:Route.region list -> Route.route list -> summary

val holds : Route.route list -> Sym.t -> bool

(** Guesses from each route on its own, and constant bounds on the outputs. *)
val guesses : assumed:Sym.t list -> outputs:Route.region list -> Route.route list -> Sym.t list
