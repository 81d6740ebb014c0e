(** The truth of ACSL's predicates in the states of a run. *)

open Cil_types

(** The conditions that it is seen to hold, and to fail. Elsewhere it is unknown. *)
type truth = { yes : Number.t; no : Number.t }

(** The present state, as [Here], [Pre] and [Old]. *)
val now : Run_state.t -> Run_state.frame -> Term_run.env

val truth : Term_run.env -> predicate -> truth

(** On every execution of the run. *)
val holds : Term_run.env -> predicate -> bool

val fails : Term_run.env -> predicate -> bool

(** A result, with the condition that it is known. *)
val attempt : Term_run.env -> (Term_run.env -> 'a) -> ('a * Number.t) option

(** Choices of the variables that may meet the hypotheses of a universal body. *)
val instances : Term_run.env -> logic_var list -> predicate -> Term_run.env Seq.t
