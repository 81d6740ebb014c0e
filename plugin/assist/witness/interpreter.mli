(** Runs a function on given inputs, without executing any of it, and checks its annotations on the way. *)

open Cil_types

type broken =
  | Clause of Clause.t * Goals.phase option
  | Fault of stmt * string  (** a runtime error that no guard states, by its alarm *)

type breach = {
  owner : kernel_function;
  broken : broken;
  values : (string Lazy.t * Datum.t) list;  (** of the terms that decide it *)
}

type watch = {
  callees_too : bool;
  on_breach : breach -> unit;
  on_statement : stmt -> unit;
  on_call : stmt -> kernel_function -> Datum.t list -> unit;
  on_loop_head : stmt -> Acsl_run.env -> unit;
}

val heedless : watch

(** The state before a call, whose parameters are inputs. *)
val entry : C_run.t -> kernel_function -> Acsl_run.env

(** It stops at a runtime error, at a false [admit], and where it cannot be followed. *)
val run : watch -> kernel_function -> Acsl_run.env -> unit
