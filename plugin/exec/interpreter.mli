(** Runs a function, without executing any of it, and checks its annotations on the way. What it finds is in the run's
    [breaches] and [gaps]. *)

open Cil_types

type watch = {
  callees_too : bool;  (** their annotations are checked as well *)
  libc_too : bool;  (** so are the preconditions of libc, beside what its functions do *)
  on_start : Run_state.t -> unit;
  on_statement : Run_state.t -> stmt -> unit;  (** of the first function alone, unless [callees_too] *)
  on_call : stmt -> kernel_function -> Datum.t list -> unit;
  on_loop_head : stmt -> Term_run.env -> unit;
}

val heedless : watch

(** The state before a call, whose parameters are inputs. *)
val entry : Run_state.t -> kernel_function -> Term_run.env

(** Keeps the executions that meet these preconditions. Raises [Run_state.Ended] if none is seen to. *)
val assume : Term_run.env -> predicate list -> unit

(** [None] if no execution returns. The run's path is then that of those that do. *)
val run : watch -> Term_run.env -> Datum.t option option
