(** Turns WP's goals into prover inputs.

    WP on its own parses Why3's library once for each function, and loads the
    prover's driver once for each goal. Here both happen once, and the provers
    are run directly. WP keeps its Why3 tasks to itself, so they are taken from
    a transformation in the driver of a prover that is never run. *)

type prover = private { name : string; version : string; config : Why3.Whyconf.config_prover }

(** The newest installed version. Refuses a prover that Why3 does not know, or drives unsoundly. *)
val prover : string -> prover

type task = Why3.Task.task

val task_of_goal : Wp.Wpo.t -> task

val config : Why3.Whyconf.config Lazy.t

(** The name of the prover that is never run. *)
val capturing_prover : string

type form =
  | Full  (** as WP would send it *)
  | Lean  (** pruned, and with C's division, wrapping and bit operations as arithmetic *)

(** Such provers can read each other's input. *)
val speaks_smt : prover -> bool

(** The prover's input and its file extension; [None] when Why3's own
    simplifications close the goal. *)
val input : choose:Lean_form.chooser -> prover -> form -> task -> (string * string) option

(** Reads Why3's library and the drivers, in the loaded process, for all later workers. *)
val warm_up : unit -> unit

(** In a request's worker, before it reports anything. Raises [Worker.Cold] if [warm_up] has not run. *)
val require_warm : unit -> unit
