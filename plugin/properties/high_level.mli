(** The program's pervasive, relational, typestate and temporal properties. *)

open Cil_types

(** How a property is decided, besides its instances. *)
type analysis =
  | Nothing_more
  | Assumed of string  (** it is an axiom, of this text *)
  | Skipped of string  (** the request leaves it out *)
  | By_wp of (Solver.settings -> Outcome.t)
  | By_eva of kernel_function * (Plan.tuning -> Outcome.t)

(** What a search for a witness can run. A relation builds its function, so that happens in a worker. *)
type subject = Unrunnable | Relation of (unit -> kernel_function) | Machine of Machine.t * kernel_function option

type plan = { instances : Instance.t list; assumed_in : kernel_function list; analysis : analysis; subject : subject }
type kind = Pervasive | Relational | Typestate | Temporal
type property = { name : string; kind : kind; loc : location; plan : (plan, string) result }

(** Adds each property's goals to the user's functions. *)
val expand : Plan.t -> property list

val needs_provers : property -> bool

(** Queues the property's own analysis, if it has one. *)
val start : Plan.t -> Run.t -> on_outcome:(string -> (Outcome.report, string) result -> unit) -> property -> unit
