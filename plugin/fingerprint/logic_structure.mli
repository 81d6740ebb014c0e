(** One level of each node of ACSL. The names of terms and predicates are left out, as they mean nothing. *)

open Cil_types

val logic_type : logic_type -> Part.t
val term : term -> Part.t
val predicate : predicate -> Part.t
val annotation : global_annotation -> Part.t

(** {2 Clauses, each a part of its own, and a frame one for each location} *)

val contract : funspec -> Part.t list
val code_annotation : code_annotation -> Part.t list

(** {2 What a name stands for} *)

val definition : logic_info -> Part.t
val type_definition : logic_type_info -> Part.t
