(** Where casts and unions take a function out of WP's typed model. *)

val findings : Obligation.context -> Finding.t list

(** Whether the function has a union or a cast of a pointer. *)
val reinterprets_memory : Cil_types.kernel_function -> bool
