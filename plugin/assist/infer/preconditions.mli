(** What a function needs of its callers. *)

(** Conditions on the initial state that meet the obligations which the facts
    on their routes leave open, and whether some could not be met. *)
val derive : assumed:Sym.t list -> Run_log.obligation list -> Sym.t list * bool

(** That what is accessed through each pointer is valid, whichever way the function goes. *)
val validity : Sym.t list -> reads:Route.region list -> writes:Route.region list -> Sym.t list

(** Whether C's types let the two share a cell. *)
val may_overlap : Route.region -> Route.region -> bool

(** The pairs of regions that might overlap, one of them written, each with the claim that they do not. *)
val separations :
  Sym.t list ->
  reads:Route.region list ->
  writes:Route.region list ->
  (Sym.t * (Route.region * Route.region)) list
