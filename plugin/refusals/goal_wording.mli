(** What is said of a goal beside its clause. *)

type phase = Entry | Preserved | Decreases | Nonnegative | On_exit

val phase : Wp.Wpo.t -> phase option
val phase_name : phase -> string

(** What WP said that it could not translate, in the goal or on the way to it. *)
val model_limit : Wp.Wpo.t -> string option

(** Whether the filter on properties names the clause, by its label or its kind. *)
val is_named : Plan.goals -> Clause.t -> bool
