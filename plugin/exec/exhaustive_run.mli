(** Proof by exhaustion of a whole program. Only this module makes a [proof]. It sets up the run itself, so a caller
    chooses how much effort to spend, and nothing of what is checked. *)

open Cil_types

(** Every execution from the entry point was followed to its end, and none fails. *)
type proof

(** The functions that an execution may call, outside libc. *)
val called : proof -> string list

(** Whether a fault of this kind fails the verdict. [None] stands for a false clause. *)
val blocks : Plan.t -> Alarm_kind.t option -> bool

val is_blocking : Plan.t -> Run_state.breach -> bool

(** What C guarantees of the arguments of this entry point. *)
val of_arguments : kernel_function -> predicate list

(** By one concrete run, for a program that takes no input. *)
val concretely : Plan.t -> kernel_function -> fuel:int -> proof option

(** By one symbolic run. There is a proof if the outcome is [Complete]. *)
val symbolically :
  Plan.t -> kernel_function -> Why3_bridge.prover -> Exhaustion.budget -> Exhaustion.outcome * proof option
