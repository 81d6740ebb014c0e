(** WP has no model of a [long double] that is wider than [double]. *)

(** One finding if the function, or a contract that it relies on, holds such a value. WP then leaves it alone. *)
val findings : Cil_types.kernel_function -> Finding.t list

val is_used_by : Cil_types.kernel_function -> bool

(** Runs WP's survey of how the whole program uses its variables, which would give up at any such value. *)
val overlooked : (unit -> unit) -> unit
