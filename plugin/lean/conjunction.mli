(** One goal that holds exactly when several do, and states what they share once. *)

(** Goals of one function. *)
val of_goals : Wp.Wpo.t list -> Wp.Wpo.t

(** The same goal without the snapshots of memory that only its display needs, and that its simplification copies. *)
val without_states : Wp.Wpo.t -> Wp.Wpo.t
