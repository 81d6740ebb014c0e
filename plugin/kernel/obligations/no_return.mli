(** Callers rely on a function that is declared noreturn. This adds the goal that its end is not reached. *)

val require : Cil_types.kernel_function -> unit
