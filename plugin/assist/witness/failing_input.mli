(** Inputs that meet a function's precondition and on which its code breaks an open goal. *)

open Cil_types

type t = {
  inputs : (string * string) list;
  values : (string * string) list;  (** of the clause's terms, where it fails *)
  remark : string option;  (** what makes the failure hard to see *)
  also_breaks : string list;  (** the other open goals that the same run breaks *)
}

(** Adds to the function the guards that its runs check. It changes the AST, so it happens in a worker. *)
val prepare : Plan.goals -> kernel_function -> unit

(** The open goals that a breach shows false. *)
val goals_of : Proof_result.goal list -> Interpreter.breach -> string list

(** By the id of the goal. The [models] are a prover's, and are tried first. *)
val search :
  Trial_runs.t ->
  kernel_function ->
  Proof_result.goal list ->
  models:(string * string) list list ->
  fuel:int ->
  (string * t) list
