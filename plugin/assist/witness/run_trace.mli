(** The calls that were in progress when a concrete run failed. *)

type step = { owner : string; place : Place.t option; text : string; values : (string * string) list }

(** The innermost few, outermost first. The last is the fault. *)
val of_breach : Run_state.t -> Run_state.breach -> step list

(** A few of the values, without those that the inputs already show. *)
val news : inputs:(string * string) list -> (string * string) list -> (string * string) list
