(** The guards on reads that the text leaves in doubt. *)

open Cil_types

(** Whether the demand needs a guard when the roots that pass [strict] may be uninitialised. *)
val is_open : strict:(Parts.root -> bool) -> Init_flow.demand -> bool

(** The root of the callee's that a demand at a call is about. *)
val in_callee : Init_flow.demand -> (kernel_function * Parts.root) option

val add : ?label:string -> strict:(Parts.root -> bool) -> kernel_function -> Init_flow.t -> unit

(** What the guard says, given the parts that are in doubt. *)
val text : Init_flow.demand -> Parts.t list -> string
