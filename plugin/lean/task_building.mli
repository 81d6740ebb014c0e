(** Rebuilds a Why3 task from which symbols have been dropped. *)

(** A meta about a symbol that is gone is left out. *)
val add : Why3.Task.task -> Why3.Theory.tdecl -> Why3.Task.task
