(** The streams of a run. What they hold is not followed: each read is an input. *)

open Datum

(** [stdin], [stdout] or [stderr]. *)
val standard : Run_state.t -> string -> block

(** At the start of a run. *)
val open_standard : Run_state.t -> unit

val create : Run_state.t -> name:string -> block

(** Those executions fail in which the pointer is no open stream. *)
val check : Run_state.t -> text:string Lazy.t -> scalar -> unit

(** [Pushed] is one more than the character that [ungetc] gave back, or 0. *)
type field = At_end | Pushed

val get : Run_state.t -> scalar -> field -> Number.t
val set : Run_state.t -> ?only:Number.t -> scalar -> field -> Number.t -> unit
