(** Proves a relation by self-composition: one generated function makes all
    its calls, and then checks it. No other proof ever sees that function. *)

open Cil_types

(** The functions that the relation calls. *)
val callees : Relation_syntax.t Declaration.t -> kernel_function list

(** In a worker. [frameless] lists the functions that have no body and no [assigns]. *)
val prove :
  Plan.goals ->
  Solver.settings ->
  in_scope:(kernel_function -> bool) ->
  frameless:kernel_function list ->
  Relation_syntax.t Declaration.t ->
  Outcome.t

(** The same premises with a false conclusion: it holds if no values meet them. *)
val without_conclusion : predicate -> predicate

(** The function, for an interpreter. It changes the AST. *)
val runnable :
  in_scope:(kernel_function -> bool) ->
  frameless:kernel_function list ->
  Relation_syntax.t Declaration.t ->
  kernel_function
