(** Nothing that is defined [const] is written through a pointer, by the function or by a callee (C17 6.7.3p7). *)

open Cil_types

val of_store : Obligation.context -> stmt -> lval -> Obligation.t list
val of_call : Obligation.context -> stmt -> Compat.call -> Obligation.t list

(** Whether a write at this type to the target may change a constant. [None] for a write of any length. *)
val may_change_constant : typ option -> Points_to.target -> bool

(** The pointers through which a callee with no body may write. *)
val written_through : stmt -> exp list

(** What the function's own assertions and postconditions call [\valid]. *)
val of_annotations : Obligation.context -> Obligation.t list
