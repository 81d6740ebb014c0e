(** Many interpreted runs of a function, each on inputs that meet its precondition. Inputs that reach a new outcome of
    a comparison are kept and changed further. *)

open Cil_types

type choices = Given_inputs.choice Given_inputs.Paths.t
type t

(** With [from_start], every global has its initial value. Otherwise only those have that no code changes. *)
val create : kernel_function -> from_start:bool -> t

(** The same under a stronger precondition. *)
val requiring : t -> predicate list -> t

(** Those that are integers. *)
val parameters : t -> Given_inputs.slot list

(** One run, in which every other input is plain. [None] unless the precondition is seen to hold. *)
val replay : t -> Interpreter.watch -> choices -> Given_inputs.t option

(** Runs until the fuel is spent or [on_run], which hears of each run's inputs after its end, answers [true]. *)
val explore : t -> Interpreter.watch -> fuel:int -> on_run:(Given_inputs.t -> bool) -> unit

(** The plainest inputs found from these of which the test still holds. *)
val shrink : t -> Given_inputs.t -> test:(choices -> Given_inputs.t option) -> Given_inputs.t
