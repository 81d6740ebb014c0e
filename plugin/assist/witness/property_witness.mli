(** The inputs that break a relation, and the calls that lead to a step that a typestate forbids. *)

(** By [name@line], of the property and of the place where it fails. It changes the AST, so it happens in a worker. *)
val search : High_level.property -> fuel:int -> (string * Failing_input.t) list

(** The runs on which a relation is false. It changes the AST too. *)
val contradictions : High_level.property -> fuel:int -> Failing_run.t list
