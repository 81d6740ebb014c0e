(** What the functions of libc take from the environment. *)

open Datum

(** An input from [low] to [high]. *)
val between : Run_state.t -> Given_inputs.source -> Cil_types.typ -> Number.t -> Number.t -> scalar

(** Writes [count] input bytes, each of which is in [range]. *)
val bytes :
  ?range:int * int -> Run_state.t -> Given_inputs.source -> text:string Lazy.t -> scalar -> count:Number.t -> unit

(** An input of 0 or 1. *)
val flag : Run_state.t -> string -> Number.t
