(** Lists the obligations that a rule discharged, for [obligations[]]. *)

(** Each with the rule's name. Eva lists its own, at the level [program]. *)
val of_subject : Plan.t -> Run.t -> Wp_stage.subject -> (Clause.fact * string) list
