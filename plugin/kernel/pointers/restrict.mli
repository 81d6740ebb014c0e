(** An object that is accessed through a [restrict] pointer, and is written, is accessed through nothing else
    (C17 6.7.3.1). For a parameter, each call shows it. *)

open Cil_types

val of_call : Obligation.context -> stmt -> Compat.call -> Obligation.t list

(** For a [restrict] pointer that is no parameter. *)
val of_access : Obligation.context -> stmt -> exp -> Obligation.t list

(** For a value that is stored or passed, which must not be based on such a pointer. *)
val of_copy : Obligation.context -> stmt -> into:lval option -> exp -> Obligation.t list
