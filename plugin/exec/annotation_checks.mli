(** Checks a function's annotations against one of its calls. What is neither seen to hold nor to fail is a gap. *)

open Cil_types

type t

(** At the start of a call, with the parameters set. *)
val start : Term_run.env -> t

val env_at : t -> stmt -> Term_run.env

(** Keeps the state at a statement that has a label. *)
val pass : t -> stmt -> unit

(** With [only_admitted], it reports nothing. *)
val assertions : t -> only_admitted:bool -> stmt -> unit

(** [again] after a turn. *)
val loop_head : t -> again:bool -> stmt -> unit

(** The clauses [complete behaviors] and [disjoint behaviors], at the start of the body. *)
val behaviors_cover : t -> unit

val postconditions : t -> stmt -> Datum.t option -> unit

(** While the caller is still the function in progress. *)
val preconditions : t -> call:stmt -> unit

val statement : identified_predicate -> predicate

(** What makes the behavior the case. *)
val assumed : behavior -> predicate

(** The named behaviors of the function's contract. *)
val cases : kernel_function -> behavior list

(** Whether the state before a call is seen to meet the behavior's [assumes]. *)
val is_the_case : Term_run.env -> behavior -> bool
