(** Describes a guard on initialisation. What the guard claims does not depend on it. *)

(** The first few of the parts, by name. *)
val memory : Parts.t list -> string

val what_is_read : Init_flow.cause -> memory:string -> string
