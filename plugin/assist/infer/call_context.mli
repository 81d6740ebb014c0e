(** What a function's callers can tell it. *)

(** A call, and all that is known just before it. *)
type call = { site : Run_log.site; facts : Sym.t list }

val holds : call list -> Sym.t -> bool

(** The function's parameters, as it receives them. *)
val parameter_values : Cil_types.kernel_function -> Sym.t list

(** Those that are integers. *)
val numbers : Cil_types.kernel_function -> Sym.t list

(** Facts on the function's parameters and on what it [reads] that hold at each call. *)
val facts : Cil_types.kernel_function -> reads:Route.region list -> touched:Route.region list -> call list -> Sym.t list

(** Ranges behind its pointers that are valid at each call. *)
val valid_ranges : Cil_types.kernel_function -> is_written:(Sym.root -> bool) -> call list -> Sym.t list

(** The caller's goals, as the callee might promise them. *)
val hints : Run_log.site -> Sym.t list -> Sym.t list

(** The callers' own separations of objects that the callee writes. WP needs them even for different fields. *)
val separations : writes:Route.region list -> call list -> Sym.t list
