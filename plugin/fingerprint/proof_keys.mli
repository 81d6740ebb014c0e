(** All that the proof of a function depends on, beyond the run's common key. *)

val of_function : Run.t -> Cil_types.kernel_function -> string list
