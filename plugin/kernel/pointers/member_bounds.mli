(** A pointer that was taken from a member or a row stays inside it (C17 6.5.6p8). WP and Eva bound it only by its whole
    object.

    A function bounds the pointers that it and its callees take. For one that it is given, it stays inside what its
    precondition makes valid, and each caller bounds that. *)

open Cil_types

type t

val start : Obligation.context -> Stable_values.t -> Witness.t -> t
val of_access : t -> stmt -> exp -> Obligation.t
val of_difference : t -> stmt -> exp -> exp -> exp -> Obligation.t list
val of_call : t -> stmt -> Compat.call -> Obligation.t list
val of_return : t -> stmt -> exp option -> Obligation.t list

(** It was taken from a member or a row, and has moved since. *)
val is_moved_part : Points_to.target -> bool
