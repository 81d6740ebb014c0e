(** Goals whose proof says something of the function and is not part of its proof. Each is a [check], which no other
    goal assumes.
    - [Returns]: it never returns;
    - [Unknown_call]: a call with unknown targets is never made, which lifts its finding;
    - those on the contract's strength that are proposed. *)

open Cil_types

type t = { behavior : string; kind : Clause_kind.t; text : string; loc : location; claim : predicate }

val add : propose:(kernel_function -> t list) -> kernel_function -> unit
