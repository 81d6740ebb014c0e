(** Why a function's proof failed: inputs on which its code is wrong, or a repair that completes it. *)

open Cil_types

type t =
  | Witnesses of (string * Failing_input.t) list  (** by goal *)
  | Names of (string * (string * string) list) list  (** see [Users_names] *)
  | Without_precondition of string list
  | Precondition_sketch of string * string  (** for this function *)
  | Fix of string * Repair.t  (** for this function *)

type failure = { kf : kernel_function; result : Proof_result.t; mutable models : (string * string) list list }

(** Queues the work for the first functions that have an open goal, or a loop with no variant. *)
val start :
  Plan.t ->
  Run.t ->
  Solver.settings ->
  failure list ->
  findings:(kernel_function * Finding.t list) list ->
  on_found:(t -> unit) ->
  unit

(** The same for the properties whose own analysis [refuted] them, or that have an open goal. *)
val of_properties :
  Run.t -> High_level.property list -> failure list -> refuted:string list -> on_found:(t -> unit) -> unit
