(** The address of a local or a formal is not read once its block has ended, and is neither returned nor left where the
    caller can find it (C17 6.2.4p2). Eva follows lifetimes itself, so it is mostly asked only about each read. *)

open Cil_types

type t

val start : Obligation.context -> Stable_values.t -> t
val of_load : t -> stmt -> exp -> Obligation.t list
val of_store : t -> stmt -> lval -> exp option -> Obligation.t list
val of_call : t -> stmt -> Obligation.t list
val of_return : t -> stmt -> exp option -> Obligation.t list

(** For the pointers that a statement reads without naming them: in a structure that it copies, or in a callee. *)
val of_hidden_loads : t -> stmt -> Obligation.t list
