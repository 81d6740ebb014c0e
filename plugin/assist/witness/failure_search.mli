(** The failures that runs of one function show, each replayed and made plain. *)

open Cil_types

(** It checks the annotations of every function, and the pervasive properties. *)
val watch : Interpreter.watch

val confirm : Trial_runs.t -> kernel_function -> Run_state.t -> Failing_run.t list

(** By concrete runs, until [enough] different ones are found. *)
val concretely : Trial_runs.t -> kernel_function -> fuel:int -> enough:int -> Failing_run.t list

(** Of the run on a solver's answer. *)
val of_choices : Trial_runs.t -> kernel_function -> Trial_runs.choices -> Failing_run.t list

(** Whether some function that it reaches has operands that C may evaluate in another order. *)
val has_open_order : kernel_function -> bool

(** The first of each place and kind. *)
val distinct : Failing_run.t list -> Failing_run.t list
