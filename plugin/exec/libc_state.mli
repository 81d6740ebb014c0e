(** What libc remembers from call to call. It lies in the run's memory, so that paths merge it like the rest. *)

open Datum

type cell

(** By its name. It starts as zero. *)
val cell : Run_state.t -> string -> cell

val get : Run_state.t -> cell -> scalar
val set : Run_state.t -> cell -> scalar -> unit

(** The value that the first call with this name computed. *)
val once : Run_state.t -> string -> (unit -> scalar) -> scalar

(** The block is libc's, and no frame needs to name it. *)
val is_hidden : block -> bool

(** On the executions that meet the condition. The codes are Linux's. *)
val set_errno : Run_state.t -> where:Number.t -> int -> unit

val errno : Run_state.t -> block
